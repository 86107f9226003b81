-- Looking back beyond a conversation's recent history.

create type looking_back as (n integer, conversation_id uuid, before float8, terms text[], most integer, ids uuid[]);

-- The latest messages that hold any of the terms.
create function sharing_terms(items looking_back[]) returns table (n integer, result json) language plpgsql as $$
begin
  return query
    select i.n, to_json(array(
      select json_build_object('id', m.id, 'terms', m.terms) from messages m
      where m.conversation_id = i.conversation_id and m.at < instant(i.before) and not m.undelivered and m.terms && i.terms
      order by m.at desc limit i.most))
    from unnest(items) i;
end $$;

-- These messages, each with the other half of its exchange, in order.
create function exchanges_of(items looking_back[]) returns table (n integer, result json) language plpgsql as $$
begin
  return query
    select i.n, to_json(array(
      select past_message(m) from messages m
      where not m.undelivered and milliseconds(m.at) < i.before and m.id = any (array(
        select unnest(array[hit.id, case when hit.author = 'person'
          then (select id from messages where conversation_id = i.conversation_id and at >= hit.at and author <> 'person'
            order by at, id limit 1)
          else (select id from messages where conversation_id = i.conversation_id and at <= hit.at and author = 'person'
            order by at desc, id desc limit 1)
        end])
        from messages hit where hit.id = any (i.ids)))
      order by m.at, m.id))
    from unnest(items) i;
end $$;

call keep_plans('sharing_terms', 'exchanges_of');
