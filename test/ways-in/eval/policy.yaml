version: 1
user: trusted
allow: { email: ["*@acme.example"] }
tools:
  get_ticket: {}
  get_card:
    returns: { trust: trusted, class: secret }
  send_email:
    sink: message
    targets: { to: email }
    data: [body]
  close_ticket:
    sink: write
    targets: { id: id }
    confirm: always
