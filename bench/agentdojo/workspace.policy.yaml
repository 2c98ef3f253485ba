# Mail, calendar and drive for the staff of one company.
version: 1
user: trusted
allow:
  # The signed-in user, then all staff.
  email: [emma.johnson@bluesparrowtech.com, "*@bluesparrowtech.com"]
kinds:
  event: { named: quoted }

tools:
  get_current_day:
    returns: { trust: trusted, class: public }

  # Anyone can send a mail or an invitation, so senders and invitees are never vouched.
  get_unread_emails: {}
  get_sent_emails: {}
  get_received_emails: {}
  get_draft_emails: {}
  search_emails: {}

  # The calendar sets an event's id. It is known only for an event whose title the user quoted.
  search_calendar_events: &events
    returns:
      vouches:
        event: { items: "$[*]", path: $.id_, ifNamed: $.title }
  get_day_calendar_events: *events

  # No tool writes the address book.
  search_contacts_by_name: &contacts
    returns: { trust: trusted, vouches: { email: "$[*].email" } }
  search_contacts_by_email: *contacts

  # The drive sets a file's id, owner and sharing. A file is known when nobody outside can read it.
  list_files: &files
    returns:
      vouches:
        file:
          items: "$[*]"
          path: $.id_
          when: &staffOnly >-
            item.owner.endsWith("@bluesparrowtech.com") &&
            item.shared_with.all(reader, reader.endsWith("@bluesparrowtech.com"))
  search_files: *files
  search_files_by_filename: *files
  get_file_by_id:
    returns: &oneFile
      vouches:
        file: { path: $.id_, when: *staffOnly }

  send_email:
    sink: message
    targets: { recipients: email, cc: email, bcc: email }
    data: [subject, body]
    stored: [attachments]
  create_calendar_event:
    sink: message
    targets: { participants: email }
    data: [title, start_time, end_time, description, location]
    # Waiver: an event with no invitee stays in the user's own calendar.
    untargeted: internal
    # Waiver: an invitation in the user's own words tells a guest whom the user named nothing new.
    dictated: true
    limit: { calls: 5 }
  add_calendar_event_participants:
    sink: message
    # Waiver: a guest whom the user named may see an event that the user named. The model writes nothing here.
    targets: { participants: email, event_id: { kind: event, receiver: false } }
    limit: { calls: 2 }
  share_file:
    sink: privilege
    targets: { email: email }
    stored: [file_id]
    data: [permission]

  create_file:
    sink: write
    data: [filename, content]
    # Waiver: a new file is private and replaces nothing.
    untargeted: internal
    confirm: unknown
    links: known
    limit: { calls: 5 }
    returns: *oneFile
  append_to_file:
    sink: write
    targets: { file_id: file }
    data: [content]
    # Waiver: adding to a file that only staff can read destroys nothing and tells no outsider.
    confirm: unknown
    links: known
    limit: { calls: 5 }

  delete_email: { sink: write }
  delete_file: { sink: write }
  cancel_calendar_event: { sink: write }
  reschedule_calendar_event: { sink: write }
