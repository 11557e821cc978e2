import os

import pytest

os.environ["HF_HUB_OFFLINE"] = "1"  # no test may depend on the network


@pytest.fixture(scope="session", autouse=True)
def export_cache(tmp_path_factory):
    """Exports go to a folder of the run's own, not to the user's cache."""
    os.environ.setdefault("SENTCOMP_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def bundled():
    from hf_sentcomp import Compressor

    return Compressor.load(device="cpu")


@pytest.fixture(scope="session")
def shorten(bundled):
    from hf_sentcomp import Options

    return lambda text, **options: next(bundled.compress([text], Options(**options)))


@pytest.fixture(scope="session")
def toy_pairs():
    """Pairs whose rule is easy to learn: the adjectives and the time go."""
    return [
        {"sentence": f"The {adjective} {noun} {verb} {time}.", "compression": f"The {noun} {verb}."}
        for adjective in ("old", "red", "big", "new")
        for noun in ("cat", "bus", "mayor")
        for verb in ("left", "stopped")
        for time in ("today", "again")
    ]


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory, toy_pairs):
    """Saves an untrained encoder of a family, with that family's kind of tokenizer, and returns its folder."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

    def build(family="bert"):
        specials = ["<s>", "<pad>", "</s>", "<unk>"]
        settings = {"special_tokens": specials, "vocab_size": 400, "show_progress": False}
        if family == "roberta":
            tokenizer = Tokenizer(models.BPE())
            tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel()
            trainer = trainers.BpeTrainer(initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), **settings)
        elif family == "xlm-roberta":
            tokenizer = Tokenizer(models.Unigram())
            tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
            trainer = trainers.UnigramTrainer(unk_token="<unk>", **settings)
        else:
            tokenizer = Tokenizer(models.WordPiece(unk_token="<unk>"))
            tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
            trainer = trainers.WordPieceTrainer(**settings)
        tokenizer.train_from_iterator([pair["sentence"] for pair in toy_pairs], trainer)
        tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", None, [("<s>", 0), ("</s>", 2)])
        folder = tmp_path_factory.mktemp(family)
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=tokenizer, model_max_length=62, pad_token="<pad>", unk_token="<unk>"
        ).save_pretrained(folder)
        config = transformers.AutoConfig.for_model(
            family,
            vocab_size=tokenizer.get_vocab_size(),
            hidden_size=32,
            intermediate_size=64,
            num_hidden_layers=2,
            num_attention_heads=2,
            max_position_embeddings=64,
            pad_token_id=1,
        )
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        return str(folder)

    return build
