"""Reads `--help` and openapi.json into data from which a compatible change takes nothing away."""

import re

_OPTION = re.compile(r"(?m)^  (?:(-\w), )?(--[\w-]+)(?: / --[\w-]+)?(?:, (-\w))?(?: (\S+))?")
_LIMITS = ("type", "default", "minimum", "maximum", "exclusiveMinimum", "maxLength")


def from_help(text: str) -> dict:
    """The arguments, options and subcommands of one command."""
    usage = re.search(r"\[OPTIONS\](.*)", text)
    options = {}
    for short, flag, short_after, value in _OPTION.findall(text):
        options[flag] = {"takes a value": bool(value)}
        if short or short_after:
            options[flag]["short"] = short or short_after
        if value.startswith("["):
            options[flag]["choices"] = dict.fromkeys(value.strip("[]").split("|"), True)
    commands = re.findall(r"(?m)^  (\w+)", text.partition("\nCommands:")[2])
    return {
        "arguments": [re.sub(r"[\w|]+", "X", word) for word in usage[1].split()] if usage else None,
        "options": options,
        "commands": dict.fromkeys(commands, True),
    }


def from_openapi(description: dict) -> dict:
    """Each route's parameters, the fields of its form, and the fields of its answers."""
    schemas = description.get("components", {}).get("schemas", {})

    def shape(schema: dict, inside: tuple[str, ...] = ()) -> dict:
        found = {}
        if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in inside:
            found |= shape(schemas[name], (*inside, name))
        for each in (*schema.get("anyOf", ()), *schema.get("allOf", ())):
            if each.get("type") != "null":
                found |= shape(each, inside)
        found |= {key: schema[key] for key in _LIMITS if schema.get(key) not in (None, [])}
        if "enum" in schema:
            found["choices"] = dict.fromkeys(map(str, schema["enum"]), True)
        if "items" in schema:
            found["items"] = shape(schema["items"], inside)
        if "properties" in schema:
            found["fields"] = {n: shape(s, inside) for n, s in schema["properties"].items()}
        return found

    def bodies(part: dict) -> dict:
        return {kind: shape(c.get("schema", {})) for kind, c in part.get("content", {}).items()}

    def route(operation: dict) -> dict:
        parameters = operation.get("parameters", ())
        return {
            "id": operation.get("operationId"),
            "parameters": {p["name"]: shape(p["schema"]) for p in parameters},
            "required": " ".join(sorted(p["name"] for p in parameters if p.get("required"))),
            "body": bodies(operation.get("requestBody", {})),
            "answers": {
                status: bodies(answer) | dict.fromkeys(answer.get("headers", ()), True)
                for status, answer in operation["responses"].items()
            },
        }

    return {
        f"{method.upper()} {path}": route(operation)
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    }
