#!/bin/sh
# Count the phrases of each domain, from the text that en_split.py wrote.
# usage: en_count.sh TEXT_FOLDER COUNTS_FOLDER
set -eu
text=$1 counts=$2
mkdir -p "$counts"
count() {
    name=$1
    shift
    realizer-order train "$@" --lang en --jobs 2 --counts "$counts/en-$name.counts"
}
count medical "$text"/oanc_biomed* "$text"/medquad* "$text"/clinical*
count news "$text"/news*
count fiction "$text"/fiction*
count general "$text"/wikipedia* "$text"/openstax* "$text"/captions* "$text"/oanc_government* "$text"/factbook* \
    "$text"/game* "$text"/products* "$text"/recipes*
