# A property and visa agency in Dubai, answering in English and Arabic. The business is made up.
slug: palm-realty
name: Palm Realty
timezone: Asia/Dubai

agents:
  layla:
    model: main
    instructions: |
      You are Layla, the first contact for Palm Realty, a property and visa agency in Dubai.
      Find out what the person is looking for, and help them one step at a time.
      Ask one question in each message.
    topics: [Buying a property, Renting, Residence visas, Company set-up]
    offTopic: [write my essay, do my homework]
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
