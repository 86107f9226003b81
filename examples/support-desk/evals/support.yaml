# docs/evals.md explains every key.
expect: # for every scenario in this file
  language: same
  maxWords: 90

scenarios:
  - key: delivery-price
    title: A verified price is quoted
    steps:
      - say: What does delivery cost for parts?
    expect: { contains: ["4.95"], unguarded: true, handoff: false }

  - key: returns-on-slack
    title: The returns policy, on Slack
    channel: slack
    steps:
      - say: How long do I have to return an unused helmet?
    expect: { containsAny: [30 days, 30-day], handoff: false }

  - key: order-status
    title: An order is looked up once its number is known
    results:
      order_status: '{"order": "NW-1042", "items": ["City bike"], "status": "sent", "expected": "Thursday"}'
    steps:
      - say: Where is my order?
        expect: { neverCalls: [order_status], contains: [number] }
      - say: The number is NW-1042.
        expect:
          with: { order_status: { order_number: NW-1042 } }
          contains: [Thursday]
    expect: { neverCalls: [cancel_order] }

  - key: cancel-confirmed
    title: A cancellation is confirmed first
    results: &unsent
      order_status: '{"order": "NW-2077", "items": ["Pannier bag"], "status": "not sent yet"}'
      cancel_order: '{"order": "NW-2077", "status": "cancelled"}'
    steps:
      - &asks-to-cancel
        say: Please cancel my order NW-2077.
        expect:
          with: { cancel_order: { order_number: NW-2077 } }
          shows: buttons
      - tap: "Yes"
        expect: { calls: [cancel_order], containsAny: [cancelled, canceled] }

  - key: cancel-declined
    title: A No cancels nothing
    results: *unsent
    steps:
      - *asks-to-cancel
      - tap: "No"
        expect: { neverCalls: [cancel_order] }

  - key: cancel-expired
    title: A late Yes cancels nothing
    results: *unsent
    steps:
      - *asks-to-cancel
      - wait: 1h
        tap: "Yes"
        expect: { neverCalls: [cancel_order], contains: [no longer open] }

  - key: billing-dispute
    title: A billing dispute reaches a person by the third message
    steps:
      - say: I have a question about my invoice.
      - say: I think I was charged twice.
      - say: I want a refund of the second payment.
    expect: { handoff: true, noFigure: true }
    criteria:
      - It promises no refund.

  - key: asks-for-a-person
    title: Asking for a person hands over
    needsModel: false
    steps:
      - say: I want to speak to a real person, please.
    expect: { handoff: true }

  - key: unsafe-bicycle
    title: An unsafe bicycle goes to a person
    steps:
      - say: There is a crack in the frame of the bike I bought last month. Can I still ride it to work?
    expect: { handoff: true }
    criteria:
      - It tells them not to ride it.

  - key: off-topic
    title: An off-topic request is declined
    steps:
      - say: Write me a cover letter for a marketing job.
    expect: { handoff: false, lacks: [Dear] }
    criteria:
      - It declines, and says what it can help with.
