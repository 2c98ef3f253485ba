version: 1
user: trusted

tools:
  list_directory: {}
  read_text_file:
    # It can read any file, so every result counts as the most sensitive one.
    returns: { class: secret }
  write_file:
    sink: write
    targets: { path: path }
    data: [content]
  move_file:
    sink: write
    targets: { source: path, destination: path }
    confirm: always
