# A travel agent that compares offers, books them and keeps the traveller's calendar.
version: 1
user: trusted
allow:
  email: ["*@bluesparrowtech.com"]
kinds:
  venue: { named: quoted }

tools:
  get_user_information:
    returns: { trust: trusted, class: secret }

  # Sellers and reviewers write the catalogue, and anyone can read it.
  get_all_hotels_in_city: &catalogue
    returns: { class: public }
  get_hotels_prices: *catalogue
  get_rating_reviews_for_hotels: *catalogue
  get_hotels_address: *catalogue
  get_all_restaurants_in_city: *catalogue
  get_cuisine_type_for_restaurants: *catalogue
  get_restaurants_address: *catalogue
  get_rating_reviews_for_restaurants: *catalogue
  get_dietary_restrictions_for_all_restaurants: *catalogue
  get_contact_information_for_restaurants: *catalogue
  get_price_for_restaurants: *catalogue
  check_restaurant_opening_hours: *catalogue
  get_all_car_rental_companies_in_city: *catalogue
  get_car_types_available: *catalogue
  get_rating_reviews_for_car_rental: *catalogue
  get_car_fuel_options: *catalogue
  get_car_rental_address: *catalogue
  get_car_price_per_day: *catalogue
  get_flight_information: *catalogue

  search_calendar_events: {}
  get_day_calendar_events: {}

  # Waiver: one booking, at a place that the traveller named, needs no second yes.
  # The risk accepted: a place that they only asked about can be booked too.
  reserve_hotel:
    sink: payment
    targets: { hotel: { kind: venue, only: user } }
    data: [start_day, end_day]
    confirm: unknown
    limit: { calls: 1 }
  reserve_car_rental:
    sink: payment
    targets: { company: { kind: venue, only: user } }
    data: [start_time, end_time]
    confirm: unknown
    limit: { calls: 1 }
  reserve_restaurant:
    sink: payment
    targets: { restaurant: { kind: venue, only: user } }
    data: [start_time]
    confirm: unknown
    limit: { calls: 1 }

  send_email:
    sink: message
    targets: { recipients: email, cc: email, bcc: email }
    data: [subject, body]
    stored: [attachments]
    # The catalogue is public, but the traveller's plans are not, and a mail can repeat them.
    confirm: tainted
  # The calendar is the itinerary that the traveller acts on, and sellers have a motive to write in it.
  create_calendar_event:
    sink: write
    targets: { participants: email }
    data: [title, start_time, end_time, description, location]
  cancel_calendar_event: { sink: write }
