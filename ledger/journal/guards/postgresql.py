"""The journal's triggers on PostgreSQL."""

_APPEND_ONLY = "RAISE integrity_constraint_violation USING MESSAGE = 'the journal is append-only';"
_PURGED = "SELECT FROM clubs_club c WHERE c.hidden_because = 'purging' AND c.hidden_at IS NOT NULL AND c.id ="
_CLUB_OF = {
    "account": "g.club_id",
    "transaction": "g.club_id",
    "entry": "(SELECT club_id FROM journal_transaction WHERE id = g.transaction_id)",
}

_FUNCTIONS = {
    "journal_refuse_change": _APPEND_ONLY,
    **{
        f"journal_check_purged_{table}": f"""
            IF EXISTS (SELECT FROM gone g WHERE NOT EXISTS ({_PURGED} {club} OFFSET 0)) THEN {_APPEND_ONLY} END IF;
            RETURN NULL;"""
        for table, club in _CLUB_OF.items()
    },
    "journal_check_purge_goes_on": """
        IF OLD.hidden_because = 'purging' AND (NEW.hidden_because != 'purging' OR NEW.hidden_at IS NULL) THEN
            RAISE integrity_constraint_violation USING MESSAGE = 'a purge is final';
        END IF;
        RETURN NEW;""",
    "journal_check_entries": """
        IF EXISTS (
            SELECT FROM added e WHERE NOT EXISTS (
                SELECT FROM journal_transaction t JOIN journal_account a ON a.club_id = t.club_id AND a.game = t.game
                WHERE t.id = e.transaction_id AND a.id = e.account_id AND e.position < t.entry_count
                OFFSET 0
            )
        ) THEN
            RAISE integrity_constraint_violation
            USING MESSAGE = 'the entry doesn''t fit its transaction''s seal, club or game';
        END IF;
        RETURN NULL;""",
    "journal_check_balance": """
        IF (SELECT count(*) != NEW.entry_count OR sum(amount) != 0 FROM journal_entry WHERE transaction_id = NEW.id)
        THEN
            RAISE integrity_constraint_violation
            USING MESSAGE = 'a transaction''s entries must fill its seal and sum to zero';
        END IF;
        RETURN NULL;""",
}

TRIGGERS = {
    **{
        f"journal_{table}_append_only": f"""
            TRIGGER journal_{table}_append_only BEFORE UPDATE OR TRUNCATE ON journal_{table}
            FOR EACH STATEMENT EXECUTE FUNCTION journal_refuse_change()"""
        for table in _CLUB_OF
    },
    **{
        f"journal_{table}_no_delete": f"""
            TRIGGER journal_{table}_no_delete AFTER DELETE ON journal_{table} REFERENCING OLD TABLE AS gone
            FOR EACH STATEMENT EXECUTE FUNCTION journal_check_purged_{table}()"""
        for table in _CLUB_OF
    },
    "journal_purge_is_final": """
        TRIGGER journal_purge_is_final BEFORE UPDATE ON clubs_club
        FOR EACH ROW EXECUTE FUNCTION journal_check_purge_goes_on()""",
    "journal_entry_fits": """
        TRIGGER journal_entry_fits AFTER INSERT ON journal_entry REFERENCING NEW TABLE AS added
        FOR EACH STATEMENT EXECUTE FUNCTION journal_check_entries()""",
    "journal_transaction_balances": """
        CONSTRAINT TRIGGER journal_transaction_balances AFTER INSERT ON journal_transaction
        DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION journal_check_balance()""",
}

# A plan that was kept while the tables were nearly empty would otherwise go on reading them whole.
INSTALL = [
    *(
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN {body} END $$"
        for name, body in _FUNCTIONS.items()
    ),
    *(f"CREATE {trigger}" for trigger in TRIGGERS.values()),
]
REMOVALS = """SELECT 'DROP FUNCTION ' || proname || ' CASCADE' FROM pg_proc
    WHERE starts_with(proname, 'journal_') AND pg_function_is_visible(oid)"""
LIST = "SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A') AND pg_table_is_visible(tgrelid)"
