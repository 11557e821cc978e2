import gzip
import importlib
import json
import runpy
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import datasets
import openpyxl
import pytest

from hf_sentcomp.corpora.builder import FEATURES

SCRIPTS = Path(__file__).parents[2] / "dataset_scripts"
LEAD = "The town's old mill burned down on Friday night, police said."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    return tmp_path


@pytest.fixture
def build(monkeypatch):
    def run(corpus, *arguments, output="out"):
        monkeypatch.setattr(sys, "argv", ["script", *arguments, "-o", output])
        runpy.run_path(str(SCRIPTS / f"{corpus}_compression.py"), run_name="__main__")
        loaded = datasets.load_dataset(output)
        assert all(split.features == FEATURES for split in loaded.values())
        return loaded

    return run


@pytest.fixture
def failure(build, capsys, folder):
    def run(*arguments):
        before = set(folder.iterdir())
        with pytest.raises(SystemExit, match="1"):
            build(*arguments)
        assert set(folder.iterdir()) == before
        return capsys.readouterr().err

    return run


def google_record(subject):
    forms = {9: ".", -1: "ROOT", 5: subject, 7: "quickly", 8: "left"}
    record = {
        "headline": "Gone",
        "compression": {"text": f"{subject} left."},
        "compression_untransformed": {"text": f"{subject} left.", "edge": [{"child_id": 8}, {"child_id": 5}]},
        "source_tree": {
            "sentence": f"{subject} quickly left.",
            "node": [{"word": [{"id": number, "form": form}]} for number, form in forms.items()],
        },
    }
    return json.dumps(record, indent=2) + "\n\n"


def write_gzip(name, text):
    Path(name).write_bytes(gzip.compress(text.encode(), 1))


def test_google_labels_splits_card_and_streaming(build):
    write_gzip("train[1].json.gz", google_record("Ann"))
    write_gzip("eval.json.gz", "".join(google_record(f"n{i}") for i in range(2001)))
    loaded = build("google", "--train", "train[1].json.gz", "--eval", "eval.json.gz")
    row = {
        "id": "train[1].json.gz:1",
        "sentence": "Ann quickly left.",
        "compression": "Ann left.",
        "headline": "Gone",
        "words": ["Ann", "quickly", "left", "."],
        "labels": [1, 0, 1, 1],
    }
    assert list(loaded["train"]) == list(datasets.load_dataset("out", split="train", streaming=True)) == [row]
    assert loaded.num_rows == {"train": 1, "validation": 1000, "test": 1000}
    assert (loaded["test"][0]["words"][0], loaded["validation"][0]["words"][0]) == ("n0", "n1000")
    assert "| train | 1 labelled (mean rate 0.67); dropped: none |" in Path("out/README.md").read_text()


def test_google_download(build, failure, folder):
    for name in ["comp-data.eval", *(f"sent-comp.train{part:02}" for part in range(1, 11))]:
        write_gzip(f"{name}.json.gz", google_record("Ann"))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        assert f"cannot download {url}/gone/sent-comp.train01.json.gz" in failure("google", "--url", f"{url}/gone")
        assert build("google", "--url", url).num_rows == {"train": 10, "test": 1}
        server.shutdown()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(google_record("Ann").encode() * 9)[:-20], "bad.json.gz is not a whole gzip file"),
        (gzip.compress((google_record("Ann") + '{\n  "a": 1').encode()), "record 2 is cut short"),
        (gzip.compress(b'{\n  "a": 1\n}\n'), "line 1: record 1 is not in the format"),
        (gzip.compress(b""), "no pair could be labelled"),
    ],
    ids=["truncated archive", "truncated record", "other fields", "empty"],
)
def test_google_bad_files(failure, content, message):
    Path("bad.json.gz").write_bytes(content)
    assert message in failure("google", "--train", "bad.json.gz")


def test_a_changed_input_gets_no_stale_cache(build, monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    builder = importlib.import_module("google_compression").GoogleCompression
    for name in ("Ann", "Boris"):
        write_gzip("train.json.gz", google_record(name))
        direct = builder(data_files={"train": "train.json.gz"})
        direct.download_and_prepare()
        built = build("google", "--train", "train.json.gz")
        assert built["train"][0]["words"][0] == direct.as_dataset("train")[0]["words"][0] == name
        Path("out").rename(name)


def document(name, text=LEAD):
    return (
        f'<DOC id="{name}" type="story" >\n<HEADLINE>\nMILL &amp; MORE\n</HEADLINE>\n'
        f"<TEXT>\n<P>\n{text}\nNobody was hurt.\n</P>\n<P>\nMore.\n</P>\n</TEXT>\n</DOC>\n"
    )


def test_gigaword_filter_and_test_labels(build, chain_parser, capsys):
    texts = {"T1": LEAD, "T2": LEAD, "A": LEAD, "B": "It burned.", "C": LEAD.replace("Friday", "May 5")}
    write_gzip("news.gz", "".join(document(name, text) for name, text in texts.items()))
    Path("ids.txt").write_text("T1\nT2\nT3\n")
    Path("a.txt").write_text("1 0 0 0 1 1 1 0 0 0 0 0 0 1\n1 0\n1\n")
    loaded = build("gigaword", "--sgml", "news.gz", "--test-ids", "ids.txt", "--test-labels", "a.txt")
    assert loaded["test_a"]["compression"] == ["The mill burned down ."]
    assert [(row["id"], row["sentence"], row["headline"]) for row in loaded["train"]] == [("A", LEAD, "MILL & MORE")]
    assert loaded["train"]["compression"] == ["The town's old mill burned ."]
    report = capsys.readouterr().err
    assert "T2 has 2 labels for 14 tokens" in report
    assert "dropped: 1 label count differs, 1 document not in the files" in report
    assert "dropped: 1 not 10 to 60 words, 1 not only letters" in report


@pytest.mark.parametrize(
    ("sgml", "labels", "message"),
    [
        (document("A")[:-7], "1", "news, line 1: document A has no </DOC>"),
        (document("A")[:-7] + document("B"), "1", "document A has no </DOC>"),
        ("plain text", "1", "news, line 1: expected <DOC"),
        (document("A"), "1 2", "a.txt, line 1: '2' is no label"),
        (document("A"), "1\n1", "2 lines of labels, but there are 1 document ids"),
    ],
)
def test_gigaword_bad_files(failure, sgml, labels, message):
    for name, text in {"news": sgml, "ids.txt": "A", "a.txt": labels}.items():
        Path(name).write_text(text)
    assert message in failure("gigaword", "--sgml", "news", "--test-ids", "ids.txt", "--test-labels", "a.txt")


def test_rush_files(build, failure):
    Path("rush").mkdir()
    for stem in ("train", "dev", "test"):
        Path(f"rush/{stem}.src.txt").write_text("prices rose #.# percent -lrb- in <unk> -rrb- .\n")
        Path(f"rush/{stem}.tgt.txt").write_text("prices rise #.# percent\n")
    Path("rush/dev.tgt.txt").write_text("")
    assert "dev.tgt.txt ends after line 0" in failure("gigaword", "--rush", "rush", "--method", "align")
    Path("rush/dev.tgt.txt").write_text("prices rose\n")
    loaded = build("gigaword", "--rush", "rush", "--method", "align")
    assert loaded["train"]["compression"] == ["prices rose 0.0 percent ."]
    assert loaded["validation"]["sentence"] == ["prices rose 0.0 percent ( in UNK ) ."]


def write_sheet(path, rows):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def test_russian_from_both_layouts_and_a_table(build):
    write_sheet(
        "essays/1/sources_list.xlsx",
        [
            [
                "заимствованное предложение",
                "оригинальное предложение",
                "тип заимствования - 1",
                "тип заимствования - 2",
            ],
            ["Кот спит.", "Старый рыжий кот спит.", "DEL"],
            ["Большой лохматый пёс лает.", "Пёс лает.", "LPR", "АDD"],  # a Cyrillic А
            ["Ёж бежит.", "Колючий серый ёж бежит.", "HPR"],
            ["Гусь громко кричит утром.", "Белый гусь громко кричит утром.", "DEL"],
        ],
    )
    write_sheet(
        "essays/2/sources_list.xlsx",
        [
            ["Эссе о зиме"],
            ["Номер", "Типы сокрытия заимствований", "Фрагменты текста эссе", *["Исходное предложение"] * 2],
            [1, "ADD,SYN, DEL", "Снег падал всю ночь.", "Снег шёл всю ночь.", "Дети ждали утра."],
            [2, "DEL", "Кот спит.", "Старый рыжий кот спит."],
            [3],
        ],
    )
    Path("own.csv").write_text("sentence,compression\nМэр города открыл новый мост.,Мэр открыл мост.\n", "utf-8")
    loaded = build("russian", "--paraplag", "essays", "--pairs", "own.csv")
    assert sorted((row["id"], row["compression"]) for split in loaded.values() for row in split) == [
        ("1/sources_list.xlsx:2", "кот спит ."),
        ("1/sources_list.xlsx:3", "пёс лает ."),
        ("2/sources_list.xlsx:3", "Снег шёл всю ночь ."),
        ("own.csv:1:1", "Мэр открыл мост ."),
    ]


def test_russian_bad_files(failure):
    write_sheet("other.xlsx", [["имя", "возраст"]])
    Path("cut.xlsx").write_bytes(Path("other.xlsx").read_bytes()[:-100])
    Path("own.csv").write_text("text,summary\na,b\n")
    assert "other.xlsx is not a ParaPlag sheet" in failure("russian", "--paraplag", "other.xlsx")
    assert "cut.xlsx is not a whole .xlsx file" in failure("russian", "--paraplag", "cut.xlsx")
    assert "own.csv: no column 'sentence'" in failure("russian", "--pairs", "own.csv")
    assert "gone.csv does not exist" in failure("russian", "--pairs", "gone.csv")
