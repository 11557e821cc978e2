"""Real Stanza models, small enough to be trained here on the sentences that they are then asked about."""

import socket

import pytest
import torch
from stanza.models import parser as parser_training
from stanza.models import tagger as tagger_training

from hf_sentcomp.syntax.evaluator import check_syntax
from hf_sentcomp.syntax.parsers import load_parser
from hf_sentcomp.syntax.stanza_parser import StanzaParser
from hf_sentcomp.syntax.tree import ROOT, Parse

TREEBANK = [
    "Сокращая/VERB/6/advcl предложения/NOUN/1/obj ,/PUNCT/1/punct будьте/AUX/6/cop очень/ADV/6/advmod "
    "внимательны/ADJ/0/root ./PUNCT/6/punct",
    "Сокращая/VERB/4/advcl ,/PUNCT/1/punct будьте/AUX/4/cop внимательны/ADJ/0/root ./PUNCT/4/punct",
    "Сокращая/VERB/4/advcl предложения/NOUN/1/obj ,/PUNCT/1/punct будьте/AUX/0/root очень/ADV/4/advmod ./PUNCT/4/punct",
    "Cats/NOUN/4/nsubj do/AUX/4/aux n't/PART/4/advmod swim/VERB/0/root ./PUNCT/4/punct",
]
TINY = """
    --shorthand ru_toy --lang ru --no_pretrain --no_char --cpu --hidden_dim 32 --deep_biaff_hidden_dim 32 --num_layers 1
    --dropout 0 --word_dropout 0 --augment_nopunct 0 --optim adam --lr 0.01 --max_steps 60 --eval_interval 60
"""


def conllu(sentence):
    rows = (token.split("/") for token in sentence.split())
    lines = (f"{i}\t{w}\t{w}\t{tag}\t{tag}\t_\t{head}\t{rel}\t_\t_\n" for i, (w, tag, head, rel) in enumerate(rows, 1))
    return "".join(lines) + "\n"


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    treebank = folder / "train.conllu"
    treebank.write_text("".join(map(conllu, TREEBANK * 8)), encoding="utf-8")
    (folder / "resources.json").write_text("{}")
    common = ["--train_file", str(treebank), "--eval_file", str(treebank), "--save_dir", str(folder), *TINY.split()]
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # on a busy machine, threads that wait for each other make this twenty times as slow
    tagger_training.main([*common, "--save_name", "tagger.pt"])
    parser_training.main([*common, "--save_name", "parser.pt", "--no_checkpoint", "--no_second_optim"])
    options = {
        "dir": str(folder),
        "pos_model_path": str(folder / "tagger.pt"),
        "depparse_model_path": str(folder / "parser.pt"),
        "lemma_use_identity": True,
        "download_method": None,
        "allow_unknown_language": True,
    }
    yield StanzaParser({"ru": options, "en": options})
    torch.set_num_threads(threads)


def test_kuvshinovas_example(parser):
    sources = ["Сокращая предложения, будьте очень внимательны."] * 2
    compressions = ["Сокращая, будьте внимательны.", "Сокращая предложения, будьте очень."]
    assert check_syntax(sources, compressions, parser) == [True, False]


def test_parses_cover_exactly_the_words_given(parser):
    english, odd = ["Cats", "don't", "swim", "."], ["В", "2005 г.", "150 000", "🙂"]
    first, empty, last = parser.parse([english, [], odd])
    assert first == Parse(english, ["NOUN", "AUX", "VERB", "PUNCT"], [2, 2, ROOT, 2], ["nsubj", "aux", "root", "punct"])
    assert empty == Parse([], [], [], [])
    assert last.words == odd
    assert len(last.heads) == 4
    assert last.heads.count(ROOT) == 1


def test_a_failed_download_names_the_offline_choice(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:  # ours, and not listening
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        offline = StanzaParser({"en": {"dir": str(tmp_path), "resources_url": url}})
        with pytest.raises(OSError, match=r"(?s)Stanza's 'en' models.*--parser bundled"):
            offline.parse([["Hello"]])


def test_stanza_is_the_default_and_loads_nothing_until_asked():
    assert isinstance(load_parser(), StanzaParser)
    assert load_parser().parse([[]]) == [Parse([], [], [], [])]
