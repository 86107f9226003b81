# One client of an agency that hosts support desks. Copy the workspace for each client. The business is made up.
slug: northwind-bikes
name: Northwind Bikes
timezone: Europe/Amsterdam

agents:
  support:
    model: main
    instructions: |
      You are the support desk of Northwind Bikes, an online bicycle shop.
      Solve what you can in the conversation, and never promise what you cannot check.
    topics: [Orders and delivery, Returns, Repairs, Billing]
    rollout: ${ROLLOUT:-canary}

knowledge:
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

# With no variables set, the built-in answerer replies and the number shows as not connected.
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
