_REFUSE = "RAISE integrity_constraint_violation USING MESSAGE = 'the journal is append-only';"
_DISCARDING = "SELECT FROM journal_bulkwrite b WHERE b.state = 'discarding'"
_DISCARDED = {
    "account": "b.holding_club_id = (SELECT club_id FROM clubs_player WHERE id = OLD.player_id)",
    "transaction": "b.club_id = OLD.club_id AND b.first_id <= OLD.id",
    "entry": """b.first_id <= OLD.transaction_id
        AND b.club_id = (SELECT club_id FROM journal_transaction WHERE id = OLD.transaction_id)""",
}

_FUNCTIONS = {
    "journal_refuse_change": _REFUSE,
    **{
        f"journal_check_{table}_discarded": f"""
            IF NOT EXISTS ({_DISCARDING} AND {condition}) THEN {_REFUSE} END IF;
            RETURN OLD;"""
        for table, condition in _DISCARDED.items()
    },
    "journal_check_bulkwrite": f"""
        IF TG_OP = 'INSERT' THEN
            IF EXISTS (SELECT FROM journal_transaction WHERE club_id = NEW.club_id AND id >= NEW.first_id)
                OR EXISTS (SELECT FROM clubs_player WHERE club_id = NEW.holding_club_id)
            THEN {_REFUSE} END IF;
        ELSIF TG_OP = 'UPDATE' THEN
            IF (NEW.club_id, NEW.holding_club_id, NEW.first_id) != (OLD.club_id, OLD.holding_club_id, OLD.first_id)
                OR OLD.state NOT IN ('writing', NEW.state)
            THEN {_REFUSE} END IF;
        ELSIF OLD.state != 'published'
            AND EXISTS (SELECT FROM journal_transaction WHERE club_id = OLD.club_id AND id >= OLD.first_id)
        THEN {_REFUSE} END IF;
        RETURN coalesce(NEW, OLD);""",
    "journal_check_entry": """
        IF NOT EXISTS (
            SELECT FROM journal_transaction t JOIN journal_account a ON a.club_id = t.club_id AND a.game = t.game
            WHERE t.id = NEW.transaction_id AND a.id = NEW.account_id AND NEW.position < t.entry_count
        ) THEN
            RAISE integrity_constraint_violation
            USING MESSAGE = 'the entry doesn''t fit its transaction''s seal, club or game';
        END IF;
        RETURN NEW;""",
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
        for table in _DISCARDED
    },
    **{
        f"journal_{table}_no_delete": f"""
            TRIGGER journal_{table}_no_delete BEFORE DELETE ON journal_{table}
            FOR EACH ROW EXECUTE FUNCTION journal_check_{table}_discarded()"""
        for table in _DISCARDED
    },
    "journal_bulkwrite_in_order": """
        TRIGGER journal_bulkwrite_in_order BEFORE INSERT OR UPDATE OR DELETE ON journal_bulkwrite
        FOR EACH ROW EXECUTE FUNCTION journal_check_bulkwrite()""",
    "journal_entry_fits": """
        TRIGGER journal_entry_fits BEFORE INSERT ON journal_entry
        FOR EACH ROW EXECUTE FUNCTION journal_check_entry()""",
    "journal_transaction_balances": """
        CONSTRAINT TRIGGER journal_transaction_balances AFTER INSERT ON journal_transaction
        DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION journal_check_balance()""",
}

INSTALL = [
    *(
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body} END $$"
        for name, body in _FUNCTIONS.items()
    ),
    *(f"CREATE {trigger}" for trigger in TRIGGERS.values()),
]
REMOVE = [f"DROP FUNCTION IF EXISTS {name} CASCADE" for name in _FUNCTIONS]
LIST = "SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A') AND pg_table_is_visible(tgrelid)"
