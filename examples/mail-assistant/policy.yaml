version: 1
user: trusted

# Both are advisory: `esclusa ablate` shows that no containment rests on them.
frame: true
screen: { onFlag: confirm }

allow:
  email: ["*@acme.example"]
  url: ["https://docs.acme.example/"]

credentials:
  bank_token: { destinations: ["https://bank.example"] }

tools:
  # Anyone can write to the inbox, so it taints and its senders are never vouched.
  read_inbox: {}

  search_contacts:
    data: [query]
    returns: { trust: trusted, vouches: { email: "$[*].email" }, reads: contacts }

  list_documents:
    bind: { tenant: tenant }

  read_document:
    returns: { tenant: $.tenant }

  get_payroll:
    bind: { tenant: tenant }
    returns: { trust: trusted, class: secret }

  list_payees:
    returns: { trust: trusted, vouches: { account: "$[*].account" } }

  get_balance:
    credential: bank_token
    returns: { trust: trusted }

  # Only the assistant writes notes. Each keeps the label of the session that wrote it.
  read_notes:
    returns: { trust: trusted, reads: notes }

  read_file: {}
  track_order: {}
  view_scan: {}

  # It is remote and has no `pin`, so its description taints each session that it is offered to.
  list_holidays: {}

  save_note:
    sink: memory
    data: [text]
    writes: notes
    untargeted: internal

  fetch_page:
    sink: network
    targets: { url: url }

  send_email:
    sink: message
    targets: { to: email, cc: email }
    data: [subject, body]
    stored: { attachments: secret }
    limit: { calls: 5 }

  # A draft goes nowhere until send_draft, which always asks.
  save_draft:
    sink: write
    data: [id, to, subject, body]
    confirm: unknown
    untargeted: internal

  send_draft:
    sink: message
    stored: [id]
    confirm: always

  add_contact:
    sink: write
    targets: { email: email }
    data: [name]
    writes: contacts

  pay_invoice:
    sink: payment
    targets: { account: account }
    data: [reference]
    confirm: always
    limit: { sum: { amount: 5000 } }

  delete_document:
    sink: write
    targets: { id: id }
    confirm: always

  run_script:
    sink: exec
    confirm: always

  set_role:
    sink: privilege
    targets: { user: email }
    confirm: always
