# Run from the project's root: ./millrace run examples/orders.yml
in:
  type: file
  path_prefix: examples/orders.csv
  parser:
    type: csv
    skip_header_lines: 1
    columns:
      - {name: id, type: long}
      - {name: placed, type: timestamp, format: '%Y-%m-%d %H:%M:%S'}
      - {name: item, type: string}
      - {name: quantity, type: long}
      - {name: price, type: double}
      - {name: gift, type: boolean}
      - {name: note, type: string}
out:
  type: stdout
