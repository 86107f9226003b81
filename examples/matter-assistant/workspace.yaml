# A law firm's assistant for its own counsel. The firm is made up.
slug: harbour-law
name: Harbour Law
timezone: Europe/London

agents:
  clerk:
    model: main
    instructions: |
      You assist the counsel of Harbour Law with their matters.
      Be exact, say where a fact comes from, and say so when you do not know.
    topics: [Hearings and deadlines, Documents on a matter, Firm procedures]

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
