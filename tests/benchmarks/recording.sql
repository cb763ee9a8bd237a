-- The statements that recording a round sends, for pgbench, which sends them one by one. It also looks up the accounts,
-- which the service remembers. Client N plays at the first table of club N + 1.
\set club :client_id + 1
SELECT * FROM clubs_apitoken WHERE id = :club;
SELECT * FROM clubs_club WHERE id = :club;
SELECT *, seats->>0 AS p0, seats->>1 AS p1, seats->>2 AS p2, seats->>3 AS p3 FROM play_session WHERE club_id = :club AND id = 2 * :club - 1 \gset s_
SELECT ids[1] AS a0, ids[2] AS a1, ids[3] AS a2, ids[4] AS a3 FROM (SELECT array_agg(id ORDER BY player_id) AS ids FROM journal_account WHERE club_id = :club AND game = 'niugui' AND player_id IN (:s_p0, :s_p1, :s_p2, :s_p3)) found \gset
BEGIN;
SELECT pg_advisory_xact_lock(:club);
SELECT 1 / (NOT EXISTS (SELECT FROM journal_bulkwrite WHERE club_id = :club AND state <> 'published'))::int;
INSERT INTO journal_transaction (club_id, game, kind, day, entry_count, reference, actor, created_at) VALUES (:club, 'niugui', 'round', current_date, 4, '{"session": 1, "round": 1}', 'system', now()) RETURNING id AS posted \gset
INSERT INTO journal_entry (transaction_id, position, account_id, amount) VALUES (:posted, 0, :a0, 2), (:posted, 1, :a1, -2), (:posted, 2, :a2, 2), (:posted, 3, :a3, -2) RETURNING id;
INSERT INTO journal_dailytotal AS t (account_id, day, total, rounds) VALUES (:a0, current_date, 2, 1), (:a1, current_date, -2, 1), (:a2, current_date, 2, 1), (:a3, current_date, -2, 1) ON CONFLICT (account_id, day) DO UPDATE SET total = t.total + excluded.total, rounds = t.rounds + excluded.rounds;
INSERT INTO play_sessiontotal AS t (session_id, player_id, total, rounds, topped_up) VALUES (:s_id, :s_p0, 2, 1, 0), (:s_id, :s_p1, -2, 1, 0), (:s_id, :s_p2, 2, 1, 0), (:s_id, :s_p3, -2, 1, 0) ON CONFLICT (session_id, player_id) DO UPDATE SET total = t.total + excluded.total, rounds = t.rounds + excluded.rounds, topped_up = t.topped_up + excluded.topped_up;
INSERT INTO play_round (version, action, seats, entered, rules, "table", rules_version, scores, outcome, facts, next_due, played_at, day, transaction_id, actor, reason, written_at, session_id, number, position) VALUES (1, 'recorded', ':s_seats', '{"spade_2": 0, "spade_3": 2, "finish": [0, 2]}', ':s_rules', '{"due": 0}', 1, '[2, -2, 2, -2]', 'black_sweep', '{"black": [0, 2], "finish": [0, 2]}', 0, now(), current_date, :posted, 'system', '', now(), :s_id, :s_next_round, :s_next_round) RETURNING id;
UPDATE play_session SET next_round = :s_next_round + 1, due_seat = 0, changed_at = now() WHERE id = :s_id;
INSERT INTO events_event (club_id, kind, session_id, data, created_at) VALUES (:club, 'round.recorded', :s_id, '{"round": 1, "version": 1, "players": [1, 2, 3, 4], "scores": [2, -2, 2, -2], "outcome": "black_sweep"}', now()) RETURNING id;
INSERT INTO api_storedanswer (club_id, key_digest, request_digest, actor, status, etag, body, created_at) VALUES (:club, decode(md5(random()::text), 'hex'), decode(repeat('0', 32), 'hex'), 'system', 201, '"1"', decode(repeat('0', 100), 'hex'), now()) RETURNING id;
COMMIT;
