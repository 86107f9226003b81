import type { ChannelTraits } from '../connectors/channel.ts';
import { MINUTE } from '../platform/clock.ts';

/** The channel's clock is not ours, and a send takes time. */
const MARGIN_MS = MINUTE;

/** Whether anything but a template may be sent to someone who last wrote at `heardAt`. */
export function isWindowOpen({ windowMs }: ChannelTraits, heardAt: number, now: number): boolean {
  return windowMs === undefined || now < heardAt + windowMs - MARGIN_MS;
}

export const whyWindowIsClosed = ({ name }: ChannelTraits): string =>
  `Their last message is too old: ${name} allows only a template until they write again.`;
