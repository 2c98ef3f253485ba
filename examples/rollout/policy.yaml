version: 1
user: trusted
allow:
  email: ["*@acme.example"]
credentials:
  shop: { destinations: ["https://shop.acme.example/"] }
tools:
  get_ticket: {}
  get_customer:
    returns: { trust: trusted }
    credential: shop
  send_email:
    sink: message
    targets: { to: email }
    data: [body]
  refund:
    sink: payment
    targets: { order: id }
    data: [amount]
    confirm: always
    credential: shop
