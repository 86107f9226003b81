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
