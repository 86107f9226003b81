import type { Attachment, Choice, MessageContent, Part } from '../contract/message.ts';

/** For all the requests of one send. Soon after it, another process may take the delivery over. */
export const SEND_DEADLINE_MS = 30_000;

/** A way in and out. The pipeline knows a channel only through this. */
export interface Channel {
  traits: ChannelTraits;
  render(reply: Reply): Part[];
  /** Never throws: a failure is an outcome. It ends within `SEND_DEADLINE_MS`. */
  send(send: Send): Promise<SendOutcome>;
  /** Shows that a reply to this message is being written. Never throws. */
  indicate(to: Address, externalId: string): Promise<void>;
  /** In place of that, a message that stands in for the reply until a send replaces it. Neither throws. */
  placeholder?: {
    post(to: Address, text: string): Promise<string | undefined>;
    remove(to: Address, placeholderId: string): Promise<void>;
  };
  /** Writes to a member privately, outside any conversation. Throws if it is worth another try. */
  tellMember?(
    member: { email: string; links: Identity[] },
    note: { title: string; quoted: string[]; link: string },
  ): Promise<void>;
  fetchMedia(attachment: Attachment, maxBytes: number): Promise<Uint8Array>;
  /** A link that opens this chat with the text typed, if the channel can be asked for one now. */
  chatLink?(text: string): Promise<string | undefined>;
}

export interface ChannelTraits {
  /** As people call it, such as "WhatsApp". */
  name: string;
  /** People write in bursts here, so a reply waits for the gather time. */
  gathers: boolean;
  /** The channel's terms allow only agents that keep to the business's topics. */
  keepsToTopics: boolean;
  /** It is Foyer's own app, the one place where restricted material may be shown. */
  inApp?: boolean;
  /** How long after a person's last message anything but a template may be sent. */
  windowMs?: number;
  pace?: { sendsPerSecond: number; perPerson: { everyMs: number; burst: number } };
}

export interface Reply {
  /** Markdown. */
  text: string;
  choices?: Choice[];
  attachments?: Attachment[];
  /** Fixed texts in the person's language: the button that opens a list, and a line to put above bare choices. */
  labels: { listButton: string; choose: string };
}

/** Where a person is reached. Only the channel that made it reads it. */
export type Address = Record<string, string>;

export interface Send {
  to: Address;
  part: Part;
  /** The bytes of a file part. */
  file?: Uint8Array;
  /** The placeholder that this part takes the place of. */
  replaces?: string;
  /** Comes back in this send's statuses. */
  deliveryId: string;
}

export type SendOutcome = { accepted: true; externalId: string } | { accepted: false; failure: SendFailure };

export interface SendFailure {
  kind:
    | 'channel-throttled'
    | 'person-throttled'
    /** Certainly not sent, and worth another try. */
    | 'temporary'
    /** May have gone out. */
    | 'unknown'
    | 'window-closed'
    | 'opted-out'
    /** Nothing can be sent until the operator acts: a dead token, a missing permission, a stopped account. */
    | 'channel-stopped'
    /** The business may not start conversations for now; replies still go out. */
    | 'account-limited'
    | 'permanent';
  /** The channel's own code, if it gave one. */
  code?: string;
  /** For the operator, in plain words, with the mend where there is one. */
  reason: string;
  /** How long the channel asks to be left alone. */
  retryAfterMs?: number;
}

/** Something that a channel has vouched for. A phone is E.164. */
export interface Identity {
  kind: 'whatsapp-user' | 'phone' | 'slack-user' | 'slack-thread';
  value: string;
}

export interface Sender {
  /** The most lasting first. */
  identities: Identity[];
  address: Address;
  name?: string;
}

export interface InboundMessage {
  type: 'message';
  externalId: string;
  sender: Sender;
  at: Date;
  text: string;
  content: MessageContent;
  /** The channel's ID of the message that this one replies to. */
  replyTo?: string;
  /** Not addressed to the agent: it counts only in a thread that the agent is already in. */
  overheard?: boolean;
}

export interface InboundStatus {
  type: 'status';
  externalId: string;
  deliveryId?: string;
  state: 'sent' | 'delivered' | 'read' | 'failed';
  failure?: SendFailure;
  /** The channel's price category, if it charges for this message. */
  billedAs?: string;
}

/** A person is now known by other identities. */
export interface IdentityChange {
  type: 'identity-change';
  externalId: string;
  previous: Identity[];
  sender: Sender;
}

/** A person edited an earlier message, or withdrew it, in which case there is no `edit`. */
interface Amendment {
  type: 'amendment';
  externalId: string;
  originalId: string;
  /** `person` is whose conversation it is in, also when staff wrote it. */
  edit?: { text: string; at: Date; person: Sender };
}

/** The channel reports trouble with the business's own account. */
interface ChannelNotice {
  type: 'notice';
  reason: string;
}

/** Someone at the business wrote to a person from the channel's own app, not through Foyer. */
export interface Echo {
  type: 'echo';
  externalId: string;
  recipient: Sender;
  at: Date;
  text: string;
  content: MessageContent;
}

/** A person stopped or resumed the business's marketing messages, in the channel's own settings. */
interface Consent {
  type: 'consent';
  externalId: string;
  sender: Sender;
  at: Date;
  optedOut: boolean;
}

export type Inbound = InboundMessage | InboundStatus | IdentityChange | Amendment | ChannelNotice | Echo | Consent;
