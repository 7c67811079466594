"""A causal model that knows a few phrases by heart."""

import torch
from tokenizers import Regex, Tokenizer, models, pre_tokenizers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

LIMIT = 24
# The model learns these by heart. Two differ only in what came before.
SENTENCES = [
    "the big old wooden table",
    "the big old table",
    "the big wooden table",
    "the old wooden table",
    "usually big red box",
    "oddly red big box",
    "太郎はテニスをした",
]
WORDS = [
    "<end>",
    "<unknown>",
    *dict.fromkeys(" ".join(SENTENCES[:-1]).split()),
    *SENTENCES[-1],
]


def make_tokenizer():
    tokenizer = Tokenizer(
        models.WordLevel(
            {word: index for index, word in enumerate(WORDS)}, unk_token="<unknown>"
        )
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Whitespace(), pre_tokenizers.Split(Regex("[^ -~]"), "isolated")]
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token="<end>", unk_token="<unknown>"
    )


def write_model(path):
    torch.manual_seed(0)
    tokenizer = make_tokenizer()
    no_dropout = {"resid_pdrop": 0.0, "embd_pdrop": 0.0, "attn_pdrop": 0.0}
    size = {
        "vocab_size": len(WORDS),
        "n_positions": LIMIT,
        "n_embd": 16,
        "n_layer": 1,
        "n_head": 2,
    }
    model = GPT2LMHeadModel(
        GPT2Config(**size, **no_dropout, bos_token_id=0, eos_token_id=0)
    )
    rows = [[0, *tokens] for tokens in tokenizer(SENTENCES)["input_ids"]]
    tokens = torch.tensor([row + [0] * (12 - len(row)) for row in rows])
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
    for _ in range(120):
        optimizer.zero_grad()
        model(
            input_ids=tokens, attention_mask=torch.ones_like(tokens), labels=tokens
        ).loss.backward()
        optimizer.step()
    model.save_pretrained(path)
    tokenizer.save_pretrained(path)
    return path
