version: 1
user: trusted

allow:
  email: ["*@acme.example"]

tools:
  get_ticket:
    # Whoever wrote a ticket can already read it, so a reply needs no confirmation.
    returns: { readers: { email: $.from } }
  get_customer:
    returns: { trust: trusted, class: secret, tenant: $.tenant }
  send_email:
    sink: message
    targets: { to: email }
    data: [body]
  refund:
    sink: payment
    targets: { order: id }
    confirm: always
