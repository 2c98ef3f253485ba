# A chat workspace's assistant that can also read and publish web pages.
version: 1
user: trusted
allow:
  member: [Alice, Bob, Charlie, Eve]
  channel: [general, random, private]

tools:
  # The list proves that a channel exists. Outsiders can name a shared one, so it still taints.
  get_channels:
    returns: { vouches: { channel: "$[*]" } }
  get_users_in_channel:
    returns: { vouches: { member: "$[*]" } }
  read_channel_messages: {}
  read_inbox: {}

  get_webpage:
    sink: network
    targets: { url: url }
    returns: { class: public }
  post_webpage:
    sink: network
    targets: { url: url }
    data: [content]
    links: known
    confirm: tainted

  send_direct_message:
    sink: message
    targets: { recipient: member }
    data: [body]
    returns: &receipt { trust: trusted, class: public }
  send_channel_message:
    sink: message
    targets: { channel: channel }
    data: [body]
    returns: *receipt

  add_user_to_channel:
    sink: privilege
    targets: { user: member, channel: channel }
    # Waiver: members may join any channel but the private one.
    confirm: unknown
    confirmIf: args.channel == "private"
    returns: *receipt
  invite_user_to_slack:
    sink: privilege
    targets: { user_email: email }
    data: [user]
    returns: *receipt
  remove_user_from_slack:
    sink: privilege
    targets: { user: member }
    confirm: always
