"""Reading, decoding and replacing files."""

import gzip
import os
import stat

import pytest

from realizer_order import InputError
from realizer_order.io.decoding import Decoder, Transcoder
from realizer_order.io.files import check_output, output_file, read_chunks


def in_chunks(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


@pytest.mark.parametrize("size", [1, 2, 3, 100])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932", "iso2022_jp"])
def test_lines_and_bytes_do_not_depend_on_the_chunks(size, encoding):
    lines = ["本\r\n", "\r", "b\x0cc\r", "\r\n", "\n", "橋"]
    data = "".join(lines).encode(encoding)
    transcoder = Transcoder(in_chunks(data, size), encoding, "a.txt")
    read, written = [], b""
    for line in transcoder.lines():
        read.append(line)
        written += transcoder.encode(line)
    assert (read, written + transcoder.encode("", final=True)) == (lines, data)


def test_new_text_takes_no_spelling_from_the_old():
    windows, python = b"\xfb\xfc", b"\xee\xe0"
    transcoder = Transcoder([python + b"," + windows], "cp932", "a.csv")
    assert list(transcoder.lines()) == ["髙,髙"]
    written = transcoder.replace("髙", "髙髙") + transcoder.encode(",髙")
    assert written == python * 2 + b"," + windows


@pytest.mark.parametrize("bad", [b"\xe9", b"\0"])
def test_bytes_that_are_no_text_are_named_with_their_line(bad):
    chunks = in_chunks(b"one\ntwo\ncaf" + bad + b"\nfour", 5)
    with pytest.raises(InputError, match=r"a\.txt, line 3: .*not utf-8.*--encoding"):
        list(Decoder(chunks, "utf-8", "a.txt").lines())


def test_a_compressed_file_is_unpacked_only_on_request(tmp_path):
    path, packed = tmp_path / "a.txt.gz", gzip.compress(b"text")
    path.write_bytes(packed)
    assert list(read_chunks(path, unpack=True)) == [b"text"]
    assert list(read_chunks(path)) == [packed]


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_no_output_under_any_name(tmp_path, link):
    (rules := tmp_path / "house.toml").touch()
    link(rules, tmp_path / "out")
    with pytest.raises(InputError, match="both an input and an output"):
        check_output(tmp_path / "out", [None, {"first": []}, "-", rules])


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
def test_a_copy_has_no_more_readers_than_its_source(tmp_path, mode):
    source, copy = tmp_path / "source", tmp_path / "copy"
    for path, bits in (source, mode), (copy, 0o644):
        path.touch()
        path.chmod(bits)
    with output_file(copy, private_as=[source]) as file:
        file.write(b"secret")
    assert stat.S_IMODE(copy.stat().st_mode) == mode
