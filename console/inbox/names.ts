import type { ConversationSummary } from '../../src/contract/inbox.ts';
import { spacedPhone } from '../parts/phone.ts';
import { plainText } from './markdown.tsx';

export const KINDS: Record<string, string> = {
  image: 'Photo',
  video: 'Video',
  audio: 'Audio',
  voice: 'Voice message',
  document: 'Document',
  sticker: 'Sticker',
};

export const nameOf = ({ name, phone, practice }: ConversationSummary): string =>
  name ?? (phone ? spacedPhone(phone) : practice ? 'Practice run' : 'Unnamed customer');

export function previewOf({ preview }: ConversationSummary): string {
  const text = preview?.author === 'agent' ? plainText(preview.text) : preview?.text;
  return text || KINDS[preview?.attachment ?? ''] || 'No text';
}
