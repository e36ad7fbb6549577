"""Takes the files out of a request. They stay in memory: Starlette's forms would go to disk."""

from collections.abc import Sequence

import anyio
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import Request

from tiebreak.model.errors import UsageError
from tiebreak.model.words import listed
from tiebreak.web.job import Upload
from tiebreak.web.limits import Limits, RefusalError


async def receive(request: Request, fields: Sequence[str], limits: Limits) -> dict[str, Upload]:
    """The files by field. A body that is no multipart form is the field `file` itself."""
    body = await _body(request, limits)
    kind, options = parse_options_header(request.headers.get("content-type"))
    if not body:
        return {}
    if kind.lower() != b"multipart/form-data":
        return {"file": Upload("", body)}
    form = _Form(fields)
    try:
        # In a thread, since a body made to be slow would hold up every other request.
        await anyio.to_thread.run_sync(form.read, options.get(b"boundary", b""), body)
    except (FormParserError, ValueError):
        form.whole = False
    if not form.whole:
        raise UsageError("The multipart form is damaged or cut short. Send it again.")
    return form.files


async def _body(request: Request, limits: Limits) -> bytes:
    too_large = RefusalError(
        413,
        f"The upload is larger than the limit of {limits.upload_bytes / 10**6:g} MB. "
        "The command reads larger files.",
    )
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > limits.upload_bytes:
        raise too_large
    body = bytearray()
    with anyio.move_on_after(limits.seconds):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.upload_bytes:
                raise too_large
        return bytes(body)
    raise RefusalError(408, f"The upload took more than {limits.seconds:g} seconds. Try again.")


class _Form:
    def __init__(self, fields: Sequence[str]) -> None:
        self.fields = fields
        self.files: dict[str, Upload] = {}
        self.whole = False
        self._header, self._disposition, self._data = bytearray(), b"", bytearray()

    def read(self, boundary: bytes, body: bytes) -> None:
        parser = MultipartParser(
            boundary,
            {
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_part_data": lambda data, start, end: self._data.extend(data[start:end]),
                "on_part_end": self._end_part,
                "on_end": lambda: setattr(self, "whole", True),
            },
        )
        parser.write(body)
        parser.finalize()

    def _end_header(self) -> None:
        if self._header.lower().startswith(b"content-disposition"):
            self._disposition = bytes(self._header[len("content-disposition") :])
        self._header.clear()

    def _end_part(self) -> None:
        _, options = parse_options_header(self._disposition)
        field, name = (options.get(k, b"").decode(errors="replace") for k in (b"name", b"filename"))
        # An option sent as a field and passed over would give a wrong table in silence.
        if field not in self.fields:
            raise UsageError(
                f"The form has a field {field[:40]!r}, but its fields are the files: "
                f"{listed(self.fields)}. Options go in the address, as in ?rules=fide-2024."
            )
        if field in self.files:
            raise UsageError(f"The form has the field {field!r} twice. Send one file in it.")
        # Browsers and curl write a quote in a file's name this way.
        self.files[field] = Upload(name.replace("%22", '"'), bytes(self._data))
        self._disposition = b""
        self._data.clear()
