import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Conversation } from '../../src/contract/inbox.ts';
import { languageName } from '../parts/languages.ts';
import { spacedPhone } from '../parts/phone.ts';
import { Time } from '../parts/time.tsx';
import { Written } from '../parts/written.tsx';
import classes from './inbox.module.css';
import { nameOf } from './names.ts';
import { PersonalData } from './personal-data.tsx';
import { Face, Waiting } from './standing.tsx';

export function Person({ conversation }: { conversation: Conversation }) {
  const { name, phone, channel, assignee, handoffAt, handoffReason, language, waitingSince } = conversation;
  return (
    <Stack gap="lg">
      <Stack align="center" ta="center" gap={4}>
        <Face name={name} size={56} />
        <Written fw={600} mt={4}>
          {nameOf(conversation)}
        </Written>
        {name && phone && (
          <Text size="sm" c="dimmed" dir="ltr">
            {spacedPhone(phone)}
          </Text>
        )}
        {waitingSince && <Waiting since={waitingSince} />}
      </Stack>
      <dl className={classes.facts}>
        <Fact label="Agent">{conversation.agent}</Fact>
        <Fact label="Assignee">{assignee?.name ?? 'Nobody'}</Fact>
        <Fact label="Handed over">{handoffAt && <Time at={handoffAt} />}</Fact>
        <Fact label="Reason">{handoffAt && handoffReason}</Fact>
        <Fact label="Channel">
          {channel && (conversation.practice ? 'Playground' : `${channel.name} · ${channel.key}`)}
        </Fact>
        <Fact label={channel?.windowOpen ? 'Window ends' : 'Window ended'}>
          {channel?.windowEndsAt && <Time at={channel.windowEndsAt} as="full" />}
        </Fact>
        <Fact label="Language">{language && languageName(language)}</Fact>
        <Fact label="Messages">{conversation.messageCount.toLocaleString()}</Fact>
        <Fact label="First wrote">
          <Time at={conversation.createdAt} as="date" />
        </Fact>
      </dl>
      <PersonalData conversation={conversation} />
    </Stack>
  );
}

function Fact({ label, children }: { label: string; children: ReactNode }) {
  if (!children) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd>
        <bdi>{children}</bdi>
      </dd>
    </>
  );
}
