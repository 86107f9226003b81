import { Button, Card, Code, CopyButton, Group, List, SimpleGrid, Text } from '@mantine/core';
import { useWorkspace } from '../../frame/workspace.ts';
import { Section } from '../../parts/page.tsx';
import { Written } from '../../parts/written.tsx';

const textsFor = (business: string) => ({
  English: `Hello, this is ${business}. You recently asked us about our services. If you would still like help, just reply here. To get no more messages like this, reply STOP.`,
  Arabic: `مرحبًا، معك ${business}. تواصلت معنا مؤخرًا للاستفسار عن خدماتنا. إن كنت ما زلت بحاجة إلى المساعدة، يكفي أن ترد على هذه الرسالة. لإيقاف هذه الرسائل، أرسل «توقف».`,
});

export function SuggestedTemplates() {
  const { name } = useWorkspace();
  return (
    <Section title="Submit a template" description="Meta reviews each one, usually within a day.">
      <List type="ordered" size="sm" spacing={4} listStyleType="decimal">
        <List.Item>
          In Meta's WhatsApp Manager, open Message templates and create one in the category Marketing.
        </List.Item>
        <List.Item>
          Name it <Code>lead_follow_up</Code>, choose its language and paste a text below as its body. Add no variables.
        </List.Item>
        <List.Item>Submit it, and do the same for each language.</List.Item>
        <List.Item>Come back, ask Meta again, and choose each one above.</List.Item>
      </List>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        {Object.entries(textsFor(name)).map(([language, text]) => (
          <Card key={language} bg="transparent">
            <Group justify="space-between" mb="xs">
              <Text size="sm" fw={500}>
                {language}
              </Text>
              {navigator.clipboard && (
                <CopyButton value={text}>
                  {({ copy, copied }) => (
                    <Button variant="default" size="compact-xs" aria-label={`Copy the ${language} text`} onClick={copy}>
                      {copied ? 'Copied' : 'Copy'}
                    </Button>
                  )}
                </CopyButton>
              )}
            </Group>
            <Written size="sm">{text}</Written>
          </Card>
        ))}
      </SimpleGrid>
    </Section>
  );
}
