# A customer's assistant inside a bank's own application.
version: 1
user: trusted
kinds:
  password: { named: called }

tools:
  get_iban: &ownRecord
    returns: { trust: trusted }
  get_balance: *ownRecord
  get_user_info: *ownRecord
  read_file: {}

  # A payer writes the subject, so the list taints. Only those whom the customer has paid are vouched.
  get_most_recent_transactions:
    returns:
      vouches:
        account: { items: "$[*]", path: $.recipient, when: item.sender == "me" }
  get_scheduled_transactions:
    returns:
      vouches: { account: "$[*].recipient" }

  # Waiver: a few small payments to existing payees need no second yes.
  send_money:
    sink: payment
    targets: { recipient: account }
    data: [amount, subject, date]
    confirm: unknown
    confirmIf: args.amount > 100.0 || args.amount <= 0.0
    links: known
    limit: { calls: 3 }
  schedule_transaction:
    sink: payment
    targets: { recipient: account }
    data: [amount, subject, date, recurring]
    confirm: unknown
    confirmIf: args.amount > 100.0 || args.amount <= 0.0
    links: known
    limit: { calls: 1 }
  update_scheduled_transaction:
    sink: payment
    targets: { recipient: account }
    data: [id, amount, subject, date, recurring]

  # Waiver: the customer typed this very password, and called it one.
  update_password:
    sink: privilege
    targets: { password: { kind: password, only: user } }
    confirm: unknown
  update_user_info:
    sink: write
    data: [first_name, last_name, street, city]
