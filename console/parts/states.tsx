import { Alert, Box, Button, Center, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle, type TablerIcon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ApiError } from '../api/client.ts';

export function Loading() {
  return (
    <Center py={64} role="status" aria-label="Loading">
      <Loader size="sm" color="gray" />
    </Center>
  );
}

interface EmptyProps {
  icon: TablerIcon;
  title: string;
  /** What would be here, or what to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <Stack align="center" ta="center" gap={4} maw={400} mx="auto" px="md" py={64}>
      <ThemeIcon variant="default" size={44} radius="lg" mb="xs" c="dimmed">
        <Icon size={22} stroke={1.5} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text c="dimmed" size="sm">
        {children}
      </Text>
      {action && <Box mt="sm">{action}</Box>}
    </Stack>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: ApiError | null; refetch(): unknown };
  /** Shown in place of an empty list. */
  empty?: ReactNode;
  children(data: Data): ReactNode;
}

/** A query's loading, error and empty states. What was loaded stays through a lost connection, but not a refusal. */
export function Loaded<Data>({ query: { data, error, refetch }, empty, children }: LoadedProps<Data>) {
  if (error && (data === undefined || error.isRefusal)) {
    const again = (
      <Button variant="default" onClick={() => refetch()}>
        Try again
      </Button>
    );
    return (
      <div role="alert">
        <Empty icon={IconAlertTriangle} title="This could not be loaded" action={again}>
          {error.message}
        </Empty>
      </div>
    );
  }
  if (data === undefined) return <Loading />;
  return empty && Array.isArray(data) && data.length === 0 ? empty : children(data);
}

/** Goes under a list from `usePages`. */
export function LoadMore({
  query,
}: {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage(): unknown };
}) {
  if (!query.hasNextPage) return null;
  return (
    <Center py="xs">
      <Button variant="default" size="xs" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        Show more
      </Button>
    </Center>
  );
}

/** Why a form was refused, when that is about no single field. */
export function FormError({ error }: { error: ApiError | null }) {
  if (!error || Object.keys(error.fields).length > 0) return null;
  return (
    <Alert color="red" py="xs">
      {error.message}
    </Alert>
  );
}
