-- Two steps in one trip, for when the same process would ask for the second as soon as it had the first one's answer.
-- An item's second result, if it gets one, follows its first under the same number.

-- Stores messages and begins their turns.
create function store_and_load(items incoming[]) returns table (n integer, result json) language plpgsql as $$
declare
  leases lease[] := '{}';
begin
  for n, result in select * from store_messages(items, leasing => true) loop
    return next;
    leases := leases || (n, result ->> 'conversationId', result ->> 'messageId')::lease;
  end loop;
  return query select * from read_turns(leases);
end $$;

create type ending_with_claim as (n integer, ending ending, claim claim);

-- Ends turns, and claims the first delivery of each of their lanes that was empty. Two conversations may share a lane.
create function commit_and_claim(items ending_with_claim[]) returns table (n integer, result json) language plpgsql as $$
declare
  claims claim[];
begin
  -- A new message locks its recipient before its conversation, and a failed send locks its delivery before it. So
  -- recipients are locked now, and a lane that already holds a delivery is left to the courier.
  claims := array(
    select distinct on ((i.claim).person_id, (i.claim).channel_id) i.claim from unnest(items) i
    cross join lateral (
      select from recipients where person_id = (i.claim).person_id and channel_id = (i.claim).channel_id for no key update
    ) locked
    where not exists (
      select from deliveries
      where channel_id = (i.claim).channel_id and person_id = (i.claim).person_id and due_at is not null offset 0));
  return query select c.n, to_json(c.result) from commit_turns(array(select i.ending from unnest(items) i)) c;
  return query select * from claim_deliveries(claims);
end $$;

call keep_plans('commit_and_claim');
