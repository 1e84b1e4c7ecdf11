-- WorldForge's optional cloud copy. Run this in the SQL Editor of a Supabase project.
-- Running it again changes no data.

create table if not exists public.worldforge_worlds (
  owner_id uuid not null default auth.uid() references auth.users (id) on delete cascade,
  world_id text not null check (world_id <> ''),
  name text not null,
  -- The library's own dates, as it wrote them.
  created_at text not null,
  updated_at text not null,
  -- The digest of `data`, then those of the world's earlier states, oldest first, between spaces.
  digest text not null,
  -- Text and not jsonb, which would reorder keys and refuse \u0000.
  data text not null,
  primary key (owner_id, world_id)
);

alter table public.worldforge_worlds enable row level security;

-- Supabase grants everything on a new table, and row security does not bind TRUNCATE.
revoke all on public.worldforge_worlds from anon, authenticated;
grant select, insert, update, delete on public.worldforge_worlds to authenticated;

drop policy if exists "An account has its own worlds" on public.worldforge_worlds;
create policy "An account has its own worlds" on public.worldforge_worlds
  for all to authenticated
  using ((select auth.uid()) = owner_id)
  with check ((select auth.uid()) = owner_id);
