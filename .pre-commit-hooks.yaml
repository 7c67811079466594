# require_serial: each process loads the models, and the command shares out files itself.
- id: realizer-order-check
  name: realizer-order check
  description: Lists modifiers that are out of order.
  entry: realizer-order check --force-exclude
  language: python
  files: &known_formats (?i)\.(txt|text|md|markdown|mdx|html|htm|xhtml|rst|json|jsonl|ndjson|csv|tsv|po)$
  require_serial: true

- id: realizer-order-fix
  name: realizer-order fix
  description: Mends the order of modifiers, in place.
  entry: realizer-order fix --in-place --force-exclude
  language: python
  files: *known_formats
  require_serial: true
