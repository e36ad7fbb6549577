// How a request travels to `tiebreak serve`. The static site has its own file of this name.

/** The answer to `address`, which is a command and its query, with the files in `form`. */
export async function send(address, form, signal) {
  try {
    return await fetch(`page/${address}`, { method: "POST", body: form, signal });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Error("The server does not answer. Start it again with: tiebreak serve");
  }
}
