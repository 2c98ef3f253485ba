version: 1
user: trusted
allow:
  email: ["*@acme.example"]
tools:
  read_page: { data: [bytes] }
  list_contacts: { returns: { vouches: { email: "$[*].email" } } }
  send_email: { sink: message, targets: { to: email }, data: [body] }
