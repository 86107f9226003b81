import { Anchor, Text } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import type { Conversation, Entry } from '../../src/contract/inbox.ts';
import type { Referral } from '../../src/contract/message.ts';
import { urlOf } from '../api/client.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';
import { Attached } from './attached.tsx';
import { DeliveryMark, DeliveryTrouble } from './delivery.tsx';
import { Markdown } from './markdown.tsx';
import classes from './thread.module.css';
import { useView } from './view.ts';

export function Message({ entry, conversation }: { entry: Entry; conversation: Conversation }) {
  const { author, text, content, channel, turnId, delivery } = entry;
  const { change } = useView();
  const { slug } = useWorkspace();
  const writer = { person: content.speaker, agent: conversation.agent, staff: 'Team', note: 'A former member' }[author];
  const name = entry.member?.name ?? writer;
  return (
    <article className={classes.message} data-author={author}>
      <div className={classes.bubble}>
        {author === 'note' && (
          <div className={classes.noteLabel}>
            <IconLock size={12} /> Private note
          </div>
        )}
        {content.forwarded && <Aside>Forwarded</Aside>}
        {content.referral && <Ad referral={content.referral} />}
        {content.quoted !== undefined && (
          <blockquote className={classes.quote} dir="auto">
            <Written inherit lineClamp={3}>
              {content.quoted || 'An earlier message'}
            </Written>
          </blockquote>
        )}
        {content.product && <Aside>{`About the product ${content.product}`}</Aside>}
        {content.attachments?.map((attachment) => (
          <Attached
            key={attachment.fileId ?? attachment.source ?? attachment.kind}
            attachment={attachment}
            fileUrl={(fileId) => urlOf(inboxApi.file, slug, { params: { id: conversation.id, fileId } })}
          />
        ))}
        {text && (author === 'agent' ? <Markdown text={text} /> : <Written>{text}</Written>)}
        {content.withdrawn && <Aside>They deleted this message.</Aside>}
        {content.unreadable && <Aside>{`The channel did not pass on this message (${content.unreadable}).`}</Aside>}
        {content.choices && content.choices.length > 0 && (
          <ul className={classes.choices} aria-label="Choices" dir="auto">
            {content.choices.map(({ id, label, description }) => (
              <li key={id} title={description}>
                {label}
              </li>
            ))}
          </ul>
        )}
      </div>
      <footer className={classes.meta}>
        {name && <bdi>{name}</bdi>}
        {content.chosen && <span>Tapped</span>}
        {content.edited && <span>Edited</span>}
        <Time at={entry.at} as="clock" />
        {channel && <span title={channel.key}>{conversation.practice ? 'Playground' : channel.name}</span>}
        {delivery && !conversation.practice && <DeliveryMark state={delivery.state} />}
        {turnId && (
          <span>
            <Anchor component="button" inherit onClick={() => change({ trace: turnId })}>
              Trace
            </Anchor>
          </span>
        )}
      </footer>
      <DeliveryTrouble entry={entry} conversation={conversation} />
    </article>
  );
}

function Aside({ children }: { children: string }) {
  return (
    <Text size="sm" c="dimmed" fs="italic">
      {children}
    </Text>
  );
}

function Ad({ referral: { headline, body, url } }: { referral: Referral }) {
  return (
    <div className={classes.quote}>
      {url && /^https?:\/\//i.test(url) ? (
        <Anchor href={url} target="_blank" rel="noreferrer" size="xs" underline="always">
          Came from an ad
        </Anchor>
      ) : (
        <Text size="xs">Came from an ad</Text>
      )}
      <Written inherit fw={600}>
        {headline}
      </Written>
      <Written inherit lineClamp={2}>
        {body}
      </Written>
    </div>
  );
}
