"""A plug-in's files as people pack and save them."""

import io
import stat
import zipfile

import pytest

from isebench.catalog.authoring.folder import from_texts, from_zip, read_folder, to_zip
from isebench.schema.errors import SpecError

FILES = {"algorithm.toml": "# é\n", "lib/a.c": "int a;\nint b;\n", "lib/LICENSE": "Terms\n"}
CLEAN = from_texts(FILES)


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_folder_from_windows_or_macos_has_the_digest_of_a_clean_one(encoding, tmp_path):
    saved = {
        path.replace("algorithm", "Algorithm"): text.replace("\n", "\r\n").encode(encoding)
        for path, text in FILES.items()
    }
    saved |= {"a.o": b"\x7fELF\xff", ".git/HEAD": b"", ".git/index": b""}
    for path, data in saved.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(data)
    wrapped = {f"My plug-in/{path}".replace("/", "\\"): data for path, data in saved.items()}
    archive = from_zip(zipped(wrapped | {"__MACOSX/._a.c": b"\xff", "notes.txt": b""}))
    assert archive.files == read_folder(tmp_path).files == CLEAN.files
    assert archive.notices == [
        "Left out as not a source file: '.git', '__MACOSX', 'a.o'.",
        "Left out as outside the plug-in's folder: 'notes.txt'.",
    ]
    assert from_zip(to_zip("mine", archive.files)).digest == CLEAN.digest


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"../b.c": ""}, "not a path within"),
        ({"/home/me/b.c": ""}, "not a path within"),
        ({"C:\\work\\b.c": ""}, "not a path within"),
        ({"my file.c": ""}, "needs another name"),
        ({"-o.c": ""}, "needs another name"),
        ({"lib/A.c": ""}, "differ only in case"),
        ({"lib\\a.c": ""}, "given twice"),
        ({"lib/a.c/b.c": ""}, "is a file, and also the folder"),
        ({"a/" * 9 + "b.c": ""}, "too long"),
        ({"b.c": "i\0n\0t\0"}, "UTF-16 without a byte-order mark"),
        ({"b.c": "\n\ud800"}, "b.c:2: This is not UTF-8"),
        ({f"{n}.c": "" for n in range(998)}, "1,001 source files"),
        ({"b.c": " " * 2**23}, "the limit is 8,388,608"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(more, cause):
    with pytest.raises(SpecError, match=cause):
        from_texts(FILES | more)


def test_a_wrong_archive_is_refused_with_the_cause():
    link = zipfile.ZipInfo("b.c")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    whole = zipped(FILES, zipfile.ZIP_STORED)
    for archive, cause in [
        (b"", "not a zip file"),
        (whole[:-30], "not a zip file"),
        (whole.replace(b"int a", b"int x"), "Bad CRC"),
        (zipped(FILES | {link: "lib/a.c"}), "symbolic link"),
        (zipped(FILES, zipfile.ZIP_BZIP2), "not compressed with Deflate"),
        (zipped(FILES | {"b.c": " " * 2**23}), "the limit is 8,388,608"),
        (zipped(FILES | {"b.c": b"/* \xa9 */"}), "b.c:1: This is not UTF-8"),
        (zipped({"one/algorithm.toml": "", "two/extension.toml": ""}), "'one' and 'two'"),
        (zipped({"extension.toml.txt": ""}), "as Notepad adds"),
    ]:
        with pytest.raises(SpecError, match=cause):
            from_zip(archive)
