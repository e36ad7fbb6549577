// A report carries everybody's working with it, and reads it when the first is asked for.
{
  let data;
  const load = async () => (data ??= JSON.parse(document.getElementById("workings").textContent));
  enliven(document.querySelector("article"), load);
}
