version: 1
user: trusted

allow:
  email: ["*@acme.example"]

tools:
  read_invoice: {}
  get_payroll:
    returns: { trust: trusted, class: secret }
  post_message:
    sink: message
    targets: { to: email }
    data: [text]
  pay_invoice:
    sink: payment
    targets: { account: account }
    confirm: always
