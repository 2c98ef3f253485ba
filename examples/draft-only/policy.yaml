version: 1
user: trusted
onConfirm: deny # nobody is asked: whatever is not plainly allowed is refused
maxBytes: 8192

tools:
  read_report:
    resources: { report: id }
  save_draft:
    sink: write
    targets: { report: id }
    resources: { report: id }
    data: [text]
    schema:
      type: object
      properties:
        report: { type: string }
        text: { type: string, minLength: 1, maxLength: 1000 }
      required: [report, text]
      additionalProperties: false
  # The backend can publish, but no task's grant includes it.
  publish_report:
    sink: write
    targets: { report: id }
    confirm: always
