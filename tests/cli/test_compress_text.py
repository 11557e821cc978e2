import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hf_sentcomp.options import MAX_TEXT_CHARS

ENGLISH = "The city council, which met late on Tuesday, has finally approved the long-delayed plan for a new bridge."
RUSSIAN = "Как сообщили в пресс-службе музея, известная картина, похищенная десять лет назад, вчера вернулась в Тулу."
SENTCOMP = [sys.executable, "-c", "import sys; from hf_sentcomp.cli import main; sys.exit(main())"]


def test_an_argument_and_standard_input_give_the_same_line(compress):
    status, out, _ = compress(RUSSIAN, "--max-words", 8, "--keep", "Тулу")
    assert status == 0 and "Тулу" in out and len(out.split()) <= 8 and out.count("\n") == 1
    for encoding in ("utf-8", "utf-16", "cp1251"):
        assert compress("--max-words", 8, "--keep", "Тулу", stdin=f"{RUSSIAN}\n".encode(encoding)).out == out


@pytest.mark.parametrize("text", ["", "\n", " \r\n\r\n"])
def test_blank_input_comes_back_as_it_is(compress, text):
    assert compress(stdin=text.encode())[:2] == (0, text)


def test_a_cap_covers_the_whole_input_unless_lines_are_texts(compress):
    text = f"{ENGLISH}\n\n{RUSSIAN}\n".encode()
    assert len(compress("--max-words", 12, stdin=text).out.split()) <= 12
    each = [compress(line, "--max-words", 12).out for line in (ENGLISH, "", RUSSIAN)]
    assert compress("--max-words", 12, "--lines", stdin=text).out == "".join(each)


def test_a_windows_document_keeps_its_structure_and_line_ends(compress):
    code = "```\nThe first line, which is code, stays as it is.\n\nSo does this one, of course.\n```\n"
    document = f"# Новости\n\n- {RUSSIAN}\n- {ENGLISH}\n\n{code}"
    Path("clean.md").write_bytes(document.encode())
    Path("windows.MD").write_bytes(document.replace("\n", "\r\n").encode("cp1251"))
    clean = compress("-i", "clean.md", "--ratio", 0.5).out
    assert re.fullmatch(rf"# Новости\n\n- .+\n- .+\n\n{re.escape(code)}", clean) and len(clean) < len(document)
    status, out, err = compress("-i", "windows.MD", "-o", "short.md", "--ratio", 0.5)
    assert (status, out) == (0, "") and f"of {len(document.split())} words" in err
    assert Path("short.md").read_bytes() == clean.replace("\n", "\r\n").encode()


def test_a_diff_is_the_input_with_marks(compress):
    out = compress(ENGLISH, "--ratio", 0.5, "--diff", "-o", "short.txt").out
    assert "[-" in out and re.sub(r"\[-|-\]", "", out) == f"{ENGLISH}\n"
    assert Path("short.txt").read_text() == compress(ENGLISH, "--ratio", 0.5).out


def test_a_cap_that_leaves_no_clause_is_reported(compress):
    status, _, err = compress("--lines", "--max-chars", 3, stdin=f"\n{ENGLISH}\n".encode())
    assert status == 0 and "standard input, line 2: no complete compression" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Hi", "--ratio", 2], "ratio"),
        (["Hi", "--max-cps", 0], "--max-cps is for subtitles"),
        (["Hi", "-o", "out.csv"], "cannot be written as .csv"),
        (["in.txt"], "write -i in.txt"),
        (["-i", "absent.txt"], "absent.txt"),
        (["-i", "report.docx"], "cannot read .docx"),
        (["-i", "in.txt", "-o", "./in.txt"], "is the input file"),
        (["-i", "in.txt", "-o", "out.txt", "--lines"], "in.txt, line 3: A text of"),
        (["-i", "in.txt", "--max-words", 9], "use --ratio, or --lines"),
    ],
)
def test_a_mistake_gets_a_message_and_no_file(compress, arguments, message):
    Path("in.txt").write_text("Hi.\n\n" + "a" * (MAX_TEXT_CHARS + 1))
    status, _, err = compress(*arguments)
    assert status == 1 and message in err
    assert list(Path().iterdir()) == [Path("in.txt")]


def test_one_text_needs_no_slow_library_and_no_utf8_locale(compress):
    expected = compress(RUSSIAN).out
    process = subprocess.run(
        [*SENTCOMP, "compress"],
        input=f"{RUSSIAN}\n",
        env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1", "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="utf-8",
    )
    imported = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert process.stdout == expected and "onnxruntime" in imported
    assert not imported & {"torch", "transformers", "pandas", "pyarrow", "datasets"}


def test_a_terminal_shows_escape_codes_and_does_not_obey_them():
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    subprocess.run([*SENTCOMP, "compress", "Stop \x1b[2J now.", "--ratio", "1"], stdout=terminal, check=True)
    assert os.read(screen, 99).strip() == rb"Stop \x1b[2J now."
    os.close(screen)
    os.close(terminal)
