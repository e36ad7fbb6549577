"""The licences of all that the site ships, as one text."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

# What is compiled into Pyodide, whose package holds no notices: its licence, and whose it is.
_IN_PYODIDE = """\
Pyodide and its hiwire: MPL-2.0. The Pyodide contributors and Mozilla
Emscripten: MIT. Copyright (c) 2010-2014 Emscripten authors; in part Joyent, Inc. and other Node contributors
musl: MIT. Copyright (c) 2005-2020 Rich Felker, et al.
libc++ and compiler-rt: Apache-2.0 WITH LLVM-exception. The LLVM Project
MiniLZ4: MIT. Copyright (c) 2012 Pierre Curto
error-stack-parser and stackframe: MIT. Copyright (c) 2017 Eric Wendelin and other contributors
libffi: MIT. Copyright (c) Anthony Green, Red Hat, Inc. and others
Expat: MIT. Copyright (c) 1998-2000 Thai Open Source Software Center Ltd and Clark Cooper; the Expat maintainers
HACL*: MIT. Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation; 2022-2023 HACL* Contributors
mimalloc: MIT. Copyright (c) Microsoft Corporation, Daan Leijen
SipHash: MIT. Copyright (c) 2013 Marek Majkowski
libmpdec: BSD-2-Clause. Copyright (c) Stefan Krah
Mersenne Twister: BSD-3-Clause. Copyright (c) 1997-2002 Makoto Matsumoto and Takuji Nishimura
cfuhash: BSD-3-Clause. Copyright (c) 2005 Don Owens
Zstandard: BSD-3-Clause. Copyright (c) Meta Platforms, Inc. and affiliates
zlib: Zlib. Copyright (c) 1995-2024 Jean-loup Gailly and Mark Adler
bzip2: bzip2-1.0.6. Copyright (c) Julian R Seward
SQLite and liblzma: public domain
The notices of the smaller parts of Python: https://docs.python.org/3/license.html"""  # noqa: E501


def licences(own: Path, pyodide: str, packages: Path, standard: Path) -> str:
    """`pyodide` is its version, and `standard` a folder of SPDX's texts, each under its name."""
    source = f"https://github.com/pyodide/pyodide/tree/{pyodide}"
    lists = {f"Pyodide, unchanged. Its source: {source}": _IN_PYODIDE, **dict(_built_in(packages))}
    named = set(re.findall(r"[\w.-]*\w", " ".join(lists.values())))
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    files = {
        "tiebreak": own,
        "Python": next(found for folder in homes for found in folder.glob("LICENSE.txt")),
        **dict(_of_packages(packages)),
    }
    texts = {title: path.read_text("utf-8", "replace") for title, path in files.items()} | lists
    for path in sorted(standard.glob("*.json")):
        if path.stem in named:
            texts[f"{path.stem}, as named above"] = json.loads(path.read_bytes())["licenseText"]
    return "\n\n".join(f"==== {title}\n\n{text}" for title, text in texts.items())


def _of_packages(packages: Path) -> Iterator[tuple[str, Path]]:
    for folder in sorted(packages.glob("*.dist-info")):
        found = {*folder.glob("LICEN*"), *folder.glob("licenses/**/*")}
        if not found:
            raise SystemExit(f"{folder.stem} comes with no licence, so the site was not built.")
        for path in sorted(filter(Path.is_file, found)):
            yield f"{folder.stem}: {path.relative_to(folder).as_posix()}", path


def _built_in(packages: Path) -> Iterator[tuple[str, str]]:
    """The libraries compiled into a wheel, from its bill of materials."""
    for bill in sorted(packages.glob("*.dist-info/sboms/*.cyclonedx.json")):
        lines = (
            f"{each['name']} {each['version']}: {each['licenses'][0]['expression']}. "
            + each.get("author", "Its authors")
            for each in json.loads(bill.read_bytes())["components"]
            if each["scope"] == "required"
        )
        yield f"Compiled into {bill.parents[1].stem}", "\n".join(lines)
