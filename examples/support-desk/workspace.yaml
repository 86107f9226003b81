# One client of an agency that hosts support desks. Copy the workspace for each client. The business is made up.
slug: northwind-bikes
name: Northwind Bikes
timezone: Europe/Amsterdam
officeHours:
  - { days: [mon, tue, wed, thu, fri], from: "09:00", to: "17:30" }

# Whoever makes a workspace from this starter in the console takes the first member's place.
members:
  - email: ${OWNER_EMAIL:-sanne.visser@example.com}
    name: ${OWNER_NAME:-Sanne Visser}

agents:
  support:
    name: Support
    model: main
    instructions: |
      You are the support desk of an online bicycle shop.
      Solve what you can in the conversation, and never promise what you cannot check.
      Ask for the order number if you need it and do not have it.
      An order can be cancelled until it has been sent. After that, explain how to return it.
      If a bicycle may be unsafe, tell them not to ride it, and hand over to a person.
    topics: [Orders and delivery, Returns, Repairs, Billing]
    tools: [order_status, cancel_order]
    escalation:
      assignee: ${OWNER_EMAIL:-sanne.visser@example.com}
      rules:
        - { topic: billing, attempts: 3 }
        - { keywords: [lawyer, ombudsman] }
    charter:
      goal: Settle questions on orders, returns and repairs in the conversation, and hand over what only a person can settle.
      tone: Friendly, plain and brief, in the customer's own language. Calm with someone who is upset.
      boundaries: >-
        States only what the shop's documents and tools say. Changes no order without the customer's confirmation,
        and promises no refund, discount or date of its own.
    rollout: ${ROLLOUT:-canary}

# Foyer tells the shop who is asking, in headers. The shop must check that the order is theirs.
tools:
  order_status:
    kind: http
    url: ${SHOP_URL:-https://shop.example}/orders/{order_number}
    headers: &shop
      X-Api-Key: ${SHOP_KEY:-}
    description: Looks up an order's items, total, status and expected delivery.
    subject: order status
    readOnly: true
    trusted: true # so the agent may quote its figures
    input: &order
      type: object
      properties:
        order_number: { type: string, description: "As the customer gave it, such as NW-1042." }
      required: [order_number]
  cancel_order: # not read-only, so the customer is asked to confirm
    kind: http
    method: POST
    url: ${SHOP_URL:-https://shop.example}/orders/{order_number}/cancellation
    headers: *shop
    description: Cancels an order that has not been sent yet.
    label: Cancel the order
    subject: cancelling an order
    input: *order

knowledge:
  - key: orders
    title: Tracking or cancelling an order
    category: Orders
    text: |
      The order number is at the top of the confirmation email. A tracking link follows when the order has been sent.
  - key: billing
    title: Invoices and payments
    category: Billing
    text: |
      The invoice is attached to the confirmation email. A card is charged once, when the order is sent.
      Only our team can look into a wrong or double charge, and they need the order number.
  - key: delivery
    title: Delivery
    category: Orders
    verified: true # so the agent may quote its prices
    text: |
      Bicycles arrive assembled within five working days, and delivery is free.
      Parts and accessories are sent the next working day. Their delivery costs €4.95.
  - key: returns
    title: Returns
    category: Orders
    text: |
      You can return an unused item within 30 days of delivery. We collect bicycles from your door.
      The refund goes to the original payment method within a week of the item reaching us.
  - key: repairs
    title: Repairs and warranty
    category: Repairs
    text: |
      Frames have a five-year warranty, and other parts two years. Tyres, chains and brake pads wear, and are not covered.
      To book a repair, send the order number and a photo of the fault.

# With no variables set, the built-in answerer replies and the channels show as not connected.
models:
  main:
    api: ${MODEL_API:-none} # anthropic or openai
    baseUrl: ${MODEL_URL:-}
    model: ${MODEL_NAME:-}
    apiKey: ${MODEL_KEY:-}

channels:
  whatsapp:
    kind: whatsapp
    apiUrl: ${WA_API_URL:-}
    businessAccountId: ${WA_ACCOUNT_ID:-}
    phoneNumberId: ${WA_NUMBER_ID:-}
    accessToken: ${WA_TOKEN:-}
    appSecret: ${WA_SECRET:-}
    verifyToken: ${WA_VERIFY:-}
  slack:
    kind: slack
    apiUrl: ${SLACK_API_URL:-}
    botToken: ${SLACK_TOKEN:-}
    signingSecret: ${SLACK_SECRET:-}
