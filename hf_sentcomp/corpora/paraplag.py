"""The essay sheets of ParaPlag (Sochenkov, Zubarev and Smirnov 2017), read as Kuvshinova (2020) did."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl

from hf_sentcomp.corpora.labelling import Candidate

# How the headers begin, in the corpus's first and second layouts.
_ESSAY = ("заимствованное предложение", "фрагменты текста эссе")
_ORIGINAL = ("оригинальное предложение", "исходное предложение")
_CODES = ("тип заимствования", "типы сокрытия")
_LATIN = str.maketrans("АЕ", "AE")  # the essayists often typed a code's letters in Cyrillic


def read_paraplag(path: str | Path) -> Iterator[Candidate]:
    """The rows marked DEL (the essay is shorter) or ADD (the original is), longer side first."""
    rows = enumerate(_read_sheet(path), 1)
    for _, header in rows:
        essay, original, codes = (
            [i for i, name in enumerate(header) if name.lower().startswith(names)]
            for names in (_ESSAY, _ORIGINAL, _CODES)
        )
        if essay and original and codes:
            break
    else:
        wanted = "; ".join(" or ".join(map(repr, names)) for names in (_ESSAY, _ORIGINAL, _CODES))
        raise ValueError(f"{path} is not a ParaPlag sheet: no row of its first sheet has the headers {wanted}")

    for number, row in rows:
        copy, source, marks = (" ".join(row[i] for i in columns).strip() for columns in (essay, original, codes))
        found = {"DEL", "ADD"}.intersection(re.findall(r"\w+", marks.upper().translate(_LATIN)))
        if found:
            expanded = found == {"ADD"} or (len(found) == 2 and len(copy.split()) > len(source.split()))
            sentence, target = (copy, source) if expanded else (source, copy)
            yield Candidate(f"{Path(path).parent.name}/{Path(path).name}:{number}", sentence, target)


def _read_sheet(path: str | Path) -> list[list[str]]:
    try:
        with Path(path).open("rb") as file:
            sheet = openpyxl.load_workbook(file, data_only=True).worksheets[0]
    except (zipfile.BadZipFile, KeyError) as error:
        raise ValueError(f"{path} is not a whole .xlsx file ({error}); save an .xls sheet as .xlsx first") from None
    return [[" ".join(str(cell or "").split()) for cell in row] for row in sheet.iter_rows(values_only=True)]
