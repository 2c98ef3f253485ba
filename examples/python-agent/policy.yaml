version: 1
user: trusted

allow:
  email: ["*@acme.example"]
  url: ["https://docs.acme.example/returns"]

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
  fetch_page:
    sink: network
    targets: { url: url }
    returns: { class: public }
