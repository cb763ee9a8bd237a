"""The journal's triggers on SQLite.

It has no trigger at commit, so a new transaction leaves a dangling deferred key, which its last entry clears.
"""

_APPEND_ONLY = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
_PURGED = "SELECT 1 FROM clubs_club c WHERE c.hidden_because = 'purging' AND c.hidden_at IS NOT NULL AND c.id ="
_CLUB_OF = {
    "account": "OLD.club_id",
    "transaction": "OLD.club_id",
    "entry": "(SELECT club_id FROM journal_transaction WHERE id = OLD.transaction_id)",
}

# The checks for an existing row stop INSERT OR REPLACE, which would delete it without firing a trigger.
# The pragma is slow to read and can't change within an SQL transaction, so an open journal transaction vouches for it.
TRIGGERS = {
    **{f"journal_{table}_no_update": f"BEFORE UPDATE ON journal_{table} {_APPEND_ONLY}" for table in _CLUB_OF},
    **{
        f"journal_{table}_no_delete": f"""
            BEFORE DELETE ON journal_{table} WHEN NOT EXISTS ({_PURGED} {club}) {_APPEND_ONLY}"""
        for table, club in _CLUB_OF.items()
    },
    "journal_purge_is_final": """
        BEFORE UPDATE ON clubs_club WHEN OLD.hidden_because = 'purging' BEGIN
            SELECT RAISE(ABORT, 'a purge is final')
            WHERE NEW.hidden_because != 'purging' OR NEW.hidden_at IS NULL;
        END""",
    "journal_account_is_new": """
        BEFORE INSERT ON journal_account BEGIN
            SELECT RAISE(ABORT, 'the journal is append-only') FROM journal_account
            WHERE id = NEW.id OR (club_id = NEW.club_id AND game = NEW.game AND player_id IS NEW.player_id);
        END""",
    "journal_transaction_is_new": """
        BEFORE INSERT ON journal_transaction BEGIN
            SELECT RAISE(ABORT, 'the journal needs PRAGMA foreign_keys=ON')
            WHERE CASE WHEN EXISTS (SELECT 1 FROM journal_unbalanced) THEN false
                ELSE (SELECT NOT foreign_keys FROM pragma_foreign_keys) END;
            SELECT RAISE(ABORT, 'the journal is append-only, and a transaction is reversed once')
            FROM journal_transaction WHERE id = NEW.id OR reverses_id = NEW.reverses_id;
        END""",
    "journal_transaction_opens": """
        AFTER INSERT ON journal_transaction BEGIN
            INSERT INTO journal_unbalanced (transaction_id, nothing_id) VALUES (NEW.id, 0);
        END""",
    "journal_entry_fits": """
        BEFORE INSERT ON journal_entry BEGIN
            SELECT RAISE(ABORT, 'the journal is append-only') FROM journal_entry
            WHERE id = NEW.id OR (transaction_id = NEW.transaction_id AND position = NEW.position);
            SELECT RAISE(ABORT, 'the entry doesn''t fit its transaction''s seal, club or game')
            WHERE typeof(NEW.amount) != 'integer' OR typeof(NEW.position) != 'integer' OR NOT EXISTS (
                SELECT 1 FROM journal_transaction t JOIN journal_account a ON a.club_id = t.club_id AND a.game = t.game
                WHERE t.id = NEW.transaction_id AND a.id = NEW.account_id AND NEW.position < t.entry_count
            );
        END""",
    "journal_entry_balances": """
        AFTER INSERT ON journal_entry
        WHEN (SELECT count(*) FROM journal_entry WHERE transaction_id = NEW.transaction_id)
           = (SELECT entry_count FROM journal_transaction WHERE id = NEW.transaction_id)
        BEGIN
            SELECT RAISE(ABORT, 'a transaction''s entries must sum to zero')
            WHERE (SELECT sum(amount) FROM journal_entry WHERE transaction_id = NEW.transaction_id) != 0;
            DELETE FROM journal_unbalanced WHERE transaction_id = NEW.transaction_id;
        END""",
}

INSTALL = [
    "CREATE TABLE IF NOT EXISTS journal_nothing (id INTEGER PRIMARY KEY CHECK (false))",
    """CREATE TABLE IF NOT EXISTS journal_unbalanced (
        transaction_id INTEGER PRIMARY KEY,
        nothing_id INTEGER NOT NULL REFERENCES journal_nothing (id) DEFERRABLE INITIALLY DEFERRED
    )""",
    *(f"CREATE TRIGGER {name} {body}" for name, body in TRIGGERS.items()),
]
REMOVALS = "SELECT 'DROP TRIGGER ' || name FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'journal_*'"
LIST = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
