"""Every error code of the service, by status. The type checker holds each refusal to it, and a test the docs.

The games' own codes are with their wordings.
"""

from typing import Literal, get_args

# fmt: off
MalformedCode = Literal[
    "bad_format", "bad_json", "bad_key", "bad_request", "field_twice", "id_or_name", "missing_field", "not_utf8",
    "parse_error", "table_or_swap", "too_deep", "too_many_fields", "unknown_field", "wrong_type",
]
NotRecognisedCode = Literal["bad_token", "not_authenticated", "wrong_code", "wrong_password"]
ForbiddenCode = Literal[
    "account_only", "closed_needs_admin", "club_suspended", "deal_only", "dealing_off", "locked_to_table",
    "member_of_other_club", "member_only", "not_your_seat", "own_account", "password_needed", "permission_denied",
    "role_too_low", "seat_only", "seat_taken", "signup_closed", "table_only", "wrong_password",
]
MissingCode = Literal[
    "adjustment_not_found", "club_not_found", "deal_not_found", "delivery_not_found", "device_not_found",
    "erasure_not_found", "import_not_found", "link_dead", "link_not_found", "member_not_found", "night_not_found",
    "no_join_link", "no_public_link", "not_found", "outlet_not_found", "player_not_found", "players_not_public",
    "public_link_not_found", "report_not_found", "request_not_found", "round_not_found", "schedule_not_found",
    "season_not_found", "seat_not_found", "seating_not_found", "session_not_found", "setup_not_found",
    "signup_not_found", "table_not_found", "token_not_found", "top_up_not_found", "unknown_game", "webhook_not_found",
]
ConflictCode = Literal[
    "already_checked_in", "already_claimed", "already_entered", "already_imported", "already_member", "already_merged",
    "already_reversed", "already_seated", "already_signed_up", "already_undone", "already_void", "ambiguous_name",
    "both_seated", "deal_abandoned", "deal_not_settled", "deal_running", "external_id_taken", "group_limit",
    "last_owner", "link_revoked", "name_taken", "night_ended", "no_seat_kept", "no_table_to_open", "nobody_can_approve",
    "not_claimed", "not_merged", "not_void", "nothing_to_undo", "one_seat_each", "out_of_turn", "place_given_up",
    "played_together", "player_erased", "player_retired", "report_failed", "report_not_ready", "round_out_of_order",
    "round_over", "round_restored", "round_taken", "round_void", "same_person_twice", "season_name_taken",
    "seat_in_use", "seating_ended", "seating_not_started", "seating_out_of_order", "seating_rounds_played",
    "seating_started", "seating_time_up", "seats_changed", "session_closed", "signup_full", "signup_over", "slug_taken",
    "stale_setup", "stale_step", "standard_schedule", "table_idle", "table_pinned", "tables_unfinished",
    "too_few_present", "too_many_groups", "too_many_reports", "too_many_schedules", "too_many_webhooks",
    "username_taken", "webhook_off", "wrong_players",
]
GoneCode = Literal["report_expired"]
StaleCode = Literal["stale_round"]
TooLargeCode = Literal["photo_too_large", "too_large", "too_many_hands", "too_many_rounds"]
InvalidCode = Literal[
    "address_not_public", "already_expired", "ambiguous_date", "ambiguous_encoding", "ambiguous_number",
    "ambiguous_year", "backwards_range", "bad_address", "bad_character", "bad_cuts", "bad_date", "bad_encoding",
    "bad_final", "bad_name", "bad_quotes", "bad_slug", "bad_tie_breaks", "bad_url", "blank", "blank_unclear",
    "closing_zeros", "damaged_club_file", "damaged_photo", "date_cut_short", "has_not_played", "key_reused",
    "maybe_running_totals", "merge_into_self", "name_twice", "newer_club_file", "no_name", "no_names", "no_referee",
    "no_rounds", "no_stacks", "no_year", "not_a_club_file", "not_a_number", "not_a_photo", "not_a_sheet",
    "not_at_this_table", "not_checked_in", "not_for_a_schedule", "not_for_this_kind", "not_in_sheet", "not_seated",
    "not_whole", "not_zero_sum", "number_is_permanent", "out_of_range", "outside_session_time", "own_link", "password",
    "player_twice", "points_rise", "running_across_evenings", "score_too_large", "season_or_days", "seat_count",
    "slip_not_zero", "table_size", "table_twice", "too_few_players", "too_long", "too_many_players", "too_short",
    "totals_disagree", "two_players", "unclear_columns", "unclear_row", "undated", "unknown_choice", "unknown_game",
    "unknown_player", "unknown_round", "unknown_season", "unknown_seat", "unknown_session", "unknown_tab",
    "unknown_table", "unknown_time_zone", "unlabelled_row", "unreadable_workbook", "unsigned_penalty", "wrong_link",
    "wrong_name",
]
TooManyCode = Literal["allowance_spent", "locked_out", "rate_limited", "too_many_streams"]
NotInstalledCode = Literal["photos_not_installed"]
BusyCode = Literal["busy", "unavailable"]
# fmt: on

CODES: dict[int, tuple[str, ...]] = {
    400: get_args(MalformedCode),
    401: get_args(NotRecognisedCode),
    403: get_args(ForbiddenCode),
    404: get_args(MissingCode),
    405: ("method_not_allowed",),
    409: get_args(ConflictCode),
    410: get_args(GoneCode),
    412: get_args(StaleCode),
    413: get_args(TooLargeCode),
    415: ("unsupported_media_type",),
    422: get_args(InvalidCode),
    429: get_args(TooManyCode),
    500: ("server_error",),
    501: get_args(NotInstalledCode),
    503: get_args(BusyCode),
}
