"""Takes the files out of a request. They stay in memory: Starlette's forms would go to disk."""

from collections.abc import Collection
from contextlib import suppress

import anyio
from python_multipart import FormParser
from python_multipart.multipart import Field, parse_options_header
from python_multipart.multipart import File as Part
from starlette.requests import Request

from tiebreak.commands.inputs import File
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.page.requests import BESIDE
from tiebreak.server.limits import Limits, RefusalError

Uploads = list[tuple[str, File]]


async def receive(request: Request, fields: Collection[str], limits: Limits) -> Uploads:
    """Each file with its field. A body that is no multipart form is the field `file` itself."""
    body = await _body(request, limits)
    kind, options = parse_options_header(request.headers.get("content-type"))
    if not body:
        return []
    if kind.lower() != b"multipart/form-data":
        return [("file", File("", body))]
    # In a thread, since a body made to be slow would hold up every other request.
    return await anyio.to_thread.run_sync(_form, body, options.get(b"boundary", b""), fields)


async def _body(request: Request, limits: Limits) -> bytes:
    sentence = "The upload is larger than the limit of {size:g} MB. The command reads larger files."
    too_large = Message("upload-too-large", sentence, size=limits.upload_bytes / 10**6)
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > limits.upload_bytes:
        raise RefusalError(413, too_large)
    body = bytearray()
    with anyio.move_on_after(limits.seconds):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.upload_bytes:
                raise RefusalError(413, too_large)
        return bytes(body)
    sentence = "The upload took more than {seconds:g} seconds. Try again."
    raise RefusalError(408, Message("upload-too-slow", sentence, seconds=limits.seconds))


def _form(body: bytes, boundary: bytes, fields: Collection[str]) -> Uploads:
    files: Uploads = []
    ended: list[bool] = []

    def take(part: Field | Part) -> None:
        field = (part.field_name or b"").decode(errors="replace")
        # An option sent as a field and passed over would give a wrong table in silence.
        if field not in fields:
            sentence = (
                "The form has a field {field!r}, but its fields are the files: {fields}. "
                "Options go in the address, as in ?rules=fide-2024."
            )
            raise UsageError(Message("no-such-field", sentence, field=field[:40], fields=[*fields]))
        if field != BESIDE and any(field == taken for taken, _ in files):
            sentence = "The form has the field {field!r} twice. Send one file in it."
            raise UsageError(Message("field-twice", sentence, field=field))
        if isinstance(part, Field):
            files.append((field, File("", part.value or b"")))
            return
        # Browsers and curl write a quote in a file's name as %22.
        name = (part.file_name or b"").decode(errors="replace").replace("%22", '"')
        part.file_object.seek(0)
        files.append((field, File(name, part.file_object.read())))

    with suppress(ValueError):
        parser = FormParser(
            "multipart/form-data",
            on_field=take,
            on_file=take,
            on_end=lambda: ended.append(True),
            boundary=boundary,
            config={"MAX_MEMORY_FILE_SIZE": len(body)},
        )
        parser.write(body)
        parser.finalize()
    if not ended:
        sentence = "The multipart form is damaged or cut short. Send it again."
        raise UsageError(Message("form-damaged", sentence))
    return files
