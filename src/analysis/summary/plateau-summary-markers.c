/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"
#include "plateau-map.h"
#include "plateau-marker-changes.h"
#include "plateau-marker-sender.h"
#include "plateau-query-text.h"
#include "plateau-summary-sections.h"

/* How often one request, or one track outside requests, must send a query for it to be repeated. */
#define MIN_REPEATS 5
#define PATH_CHARS 80

typedef enum
{
  ROLE_NONE, /* the collector's, or a thread's state */
  ROLE_OTHER,
  ROLE_QUERY,
  ROLE_BARE_REQUEST, /* with no label, like the one that Rails puts around a controller's action */
  ROLE_REQUEST,
} Role;

typedef struct
{
  const PlateauMarkerGroup *group;
  Role role;
  guint32 most_in_request;
  guint32 most_outside;
  gboolean listed;
  double rank; /* in the section being filled; 0 if it is not in it */
} Entry;

static gboolean
starts_with_any (const char *text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (g_str_has_prefix (text, *prefixes))
      return TRUE;
  return FALSE;
}

/* Whether one of @words is a part of a name such as "sql.active_record", in any case. */
static gboolean
has_part (const char *name, const char *const *words)
{
  for (const char *part = name; *part != '\0'; part += *part != '\0')
    {
      gsize length = strcspn (part, ".:");

      for (const char *const *word = words; *word != NULL; word++)
        if (strlen (*word) == length && g_ascii_strncasecmp (part, *word, length) == 0)
          return TRUE;
      part += length;
    }
  return FALSE;
}

static Role
find_role (const PlateauProfile *profile, const PlateauMarker *marker)
{
  static const char *const query_names[] = { "sql", "query", "db", "redis", "cache_read", NULL };
  static const char *const statements[] = { "SELECT ", "INSERT ", "UPDATE ", "DELETE FROM ", NULL };
  static const char *const request_names[] = { "request", "process_action", "Network", NULL };
  static const char *const methods[] = {
    "GET ", "HEAD ", "POST ", "PUT ", "PATCH ", "DELETE ", NULL
  };
  /* Rails announces an action under the action's own label. */
  static const char *const announcements[] = { "start_processing", NULL };
  const char *name = plateau_profile_string (profile, marker->name);
  const char *label = plateau_profile_string (profile, marker->group);
  const char *title = *label != '\0' ? label : name;

  if ((marker->flags & PLATEAU_MARKER_STATE) || plateau_marker_is_gc (profile, marker))
    return ROLE_NONE;
  /* Without a label, nothing says that two queries are the same. */
  if (starts_with_any (title, statements) || (*label != '\0' && has_part (name, query_names)))
    return ROLE_QUERY;
  if (marker->end == marker->start || has_part (name, announcements))
    return ROLE_OTHER;
  if (starts_with_any (title, methods))
    return ROLE_REQUEST;
  if (has_part (name, request_names))
    return *label != '\0' ? ROLE_REQUEST : ROLE_BARE_REQUEST;
  return ROLE_OTHER;
}

/* Maps a name and a group to their entry, for the roles from @first to @last. */
static void
map_entries (PlateauMap *places,
             const PlateauProfile *profile,
             const Entry *entries,
             guint n_entries,
             Role first,
             Role last)
{
  for (guint i = 0; i < n_entries; i++)
    if (entries[i].role >= first && entries[i].role <= last)
      {
        const PlateauMarker *marker = &profile->markers[entries[i].group->longest];

        plateau_map_set (places, PLATEAU_PAIR (marker->name, marker->group), i);
      }
}

/* Counts each query within the outermost request around it on its track. */
static void
count_repeats (const PlateauProfile *profile,
               const GArray *markers,
               Entry *entries,
               guint n_entries,
               PlateauBudget *budget)
{
  g_auto (PlateauMap) places = PLATEAU_MAP (budget);
  g_auto (PlateauMap) counts = PLATEAU_MAP (budget);
  g_autofree const PlateauMarker **requests = g_new0 (const PlateauMarker *, profile->n_tracks);

  map_entries (&places, profile, entries, n_entries, ROLE_QUERY, ROLE_REQUEST);
  for (guint i = 0; places.len > 0 && i < markers->len && !plateau_budget_is_spent (budget); i++)
    {
      const PlateauMarker *marker = &profile->markers[g_array_index (markers, guint32, i)];
      const PlateauMarker *request = requests[marker->track];
      guint32 place = plateau_map_get (&places, PLATEAU_PAIR (marker->name, marker->group));
      gboolean inside = request != NULL && marker->start < request->end;

      if (place != PLATEAU_NONE && entries[place].role == ROLE_QUERY)
        {
          guint64 key = PLATEAU_PAIR (place, inside ? (guint32)(request - profile->markers)
                                                    : profile->n_markers + marker->track);
          guint32 count = plateau_map_intern (&counts, key, 0) + 1;
          guint32 *most = inside ? &entries[place].most_in_request : &entries[place].most_outside;

          plateau_map_set (&counts, key, count);
          *most = MAX (*most, count);
        }
      else if (place != PLATEAU_NONE && !inside)
        requests[marker->track] = marker;
    }
}

/* Takes the entry of the highest rank out of the ranking. NULL if none is left. */
static const Entry *
take_next (Entry *entries, guint n_entries)
{
  Entry *best = NULL;

  for (guint i = 0; i < n_entries; i++)
    if (entries[i].rank > (best != NULL ? best->rank : 0))
      best = &entries[i];
  if (best != NULL)
    {
      best->rank = 0;
      best->listed = TRUE;
    }
  return best;
}

static PlateauSummaryRow *
add_group (PlateauSummarySection *section,
           const PlateauProfile *profile,
           const Entry *entry,
           char *detail)
{
  const PlateauMarker *marker = &profile->markers[entry->group->longest];
  guint32 label =
      entry->role == ROLE_REQUEST || entry->group->count == 1 ? marker->label : marker->group;
  char *title = plateau_summary_dup_brief_label (profile, label != 0 ? label : marker->name);
  PlateauSummaryRow *row = plateau_summary_section_add (section, title, detail);

  row->evidence = PLATEAU_EVIDENCE_MARKER_GROUP;
  row->marker = entry->group->longest;
  row->count = entry->group->count;
  row->amount = (double)entry->group->total;
  return row;
}

static char *
describe_total (const PlateauResult *result, const PlateauMarkerGroup *group)
{
  g_autofree char *total = plateau_summary_format_duration (result, group->total, group->total);

  if (group->total == 0)
    return NULL;
  /* Translators: a duration. */
  return group->count > 1 ? g_strdup_printf (_ ("%s in all"), total) : g_steal_pointer (&total);
}

static void
set_count (PlateauSummaryRow *row)
{
  g_autofree char *count = plateau_format_value (row->count, PLATEAU_UNIT_COUNT);

  row->value = g_strconcat (count, "×", NULL);
  row->percent = g_strdup ("");
}

static void
add_repeated (PlateauSummarySection *section,
              const PlateauResult *result,
              const GArray *markers,
              const Entry *entry)
{
  const PlateauMarkerGroup *group = entry->group;
  g_autofree char *in_all = describe_total (result, group);
  guint32 sender = plateau_find_marker_sender (result, markers, group->longest);
  g_autofree char *most = plateau_format_value (entry->most_in_request, PLATEAU_UNIT_COUNT);
  /* Translators: a count of queries. */
  g_autofree char *in_request = g_strdup_printf (_ ("up to %s in one request"), most);
  g_autofree char *from = plateau_summary_describe_sender (result->profile, sender);
  GString *detail = g_string_new (from);
  PlateauSummaryRow *row;

  plateau_summary_append_part (detail, in_all);
  if (entry->most_in_request >= MIN_REPEATS && plateau_summary_get_subject (result) == NULL)
    plateau_summary_append_part (detail, in_request);
  row = add_group (section, result->profile, entry, g_string_free (detail, FALSE));
  row->function = sender;
  set_count (row);
}

/* The row of the longest marker of @entry. Takes @remark, which may be NULL. */
static void
add_longest (PlateauSummarySection *section,
             const PlateauResult *result,
             const Entry *entry,
             char *remark)
{
  const PlateauProfile *profile = result->profile;
  const PlateauMarkerGroup *group = entry->group;
  const PlateauMarker *marker = &profile->markers[group->longest];
  g_autofree char *max = plateau_summary_format_duration (
      result, group->max, MAX (group->max, (gint64)section->rows[0].amount));
  g_autofree char *path = plateau_clip_text (plateau_marker_get_path (profile, marker), PATH_CHARS);
  GString *detail = g_string_new (path);
  PlateauSummaryRow *row;

  plateau_summary_append_part (detail, remark);
  g_free (remark);
  row = add_group (section, profile, entry, g_string_free (detail, FALSE));
  row->evidence = PLATEAU_EVIDENCE_MARKER;
  row->amount = (double)group->max;
  row->value = g_strconcat (marker->flags & PLATEAU_MARKER_INCOMPLETE ? "≥ " : "", max, NULL);
  row->percent = g_strdup ("");
}

static void
add_slowest (PlateauSummarySection *section, const PlateauResult *result, const Entry *entry)
{
  g_autofree char *count = plateau_format_value (entry->group->count, PLATEAU_UNIT_COUNT);

  /* Translators: a count of requests. */
  add_longest (section, result, entry,
               entry->group->count > 1 ? g_strdup_printf (_ ("longest of %s"), count) : NULL);
}

static void
add_subject (PlateauSummarySection *section, const PlateauResult *result)
{
  const PlateauMarker *marker = plateau_summary_get_subject (result);
  gint64 duration = marker->end - marker->start;
  PlateauMarkerGroup alone = { result->query->during_marker, 1, duration, duration };

  add_longest (section, result, &(Entry){ &alone },
               plateau_profile_dup_track_title (result->profile, marker->track));
  section->title = _ ("Only what ran during");
}

static void
add_change (PlateauSummarySection *section,
            const PlateauResult *result,
            const PlateauMarkerChange *change)
{
  const PlateauMarkerGroup *group = &change->group;
  g_autofree char *before = plateau_format_value (change->count.before, PLATEAU_UNIT_COUNT);
  g_autofree char *after = plateau_format_value (change->count.after, PLATEAU_UNIT_COUNT);
  g_autofree char *from = plateau_summary_describe_sender (result->profile, change->sender);
  GString *detail = g_string_new (NULL);
  PlateauSummaryRow *row;

  g_string_printf (detail, "%s× → %s×", before, after);
  plateau_summary_append_part (detail, from);
  row = add_group (section, result->profile, &(Entry){ group }, g_string_free (detail, FALSE));
  row->function = change->sender;
  row->change = change->count;
  row->count = group->count - group->count_before;
  row->count_before = group->count_before;
  row->amount = (double)(group->total - group->total_before);
  row->value = plateau_delta_format_change (&change->count, PLATEAU_UNIT_COUNT);
  row->percent = plateau_change_format_share (&change->count, &change->count);
}

/* A query brings other markers with it, so those are listed only if no query changed. */
void
plateau_summarize_counts (PlateauSummarySection *section,
                          const PlateauResult *result,
                          PlateauBudget *budget)
{
  const PlateauProfile *profile = result->profile;
  g_autoptr (PlateauMarkerChanges) found = plateau_marker_changes_new (result, budget);

  for (int queries = TRUE; queries >= FALSE && section->n_rows == 0; queries--)
    for (guint i = 0; i < found->changes->len && section->n_rows < PLATEAU_SUMMARY_MAX_ROWS; i++)
      {
        const PlateauMarkerChange *change = &g_array_index (found->changes, PlateauMarkerChange, i);

        if (queries && find_role (profile, &profile->markers[change->group.longest]) != ROLE_QUERY)
          continue;
        add_change (section, result, change);
        if (plateau_comparison_is_per_run (result))
          section->title =
              queries ? _ ("Changes in queries, per run") : _ ("Changes in marker counts, per run");
        else
          section->title = queries ? _ ("Changes in queries") : _ ("Changes in marker counts");
      }
}

static void
list_repeated (PlateauSummarySection *section,
               const PlateauResult *result,
               const GArray *markers,
               Entry *entries,
               guint n)
{
  const Entry *entry;

  for (guint i = 0; i < n; i++)
    if (MAX (entries[i].most_in_request, entries[i].most_outside) >= MIN_REPEATS)
      entries[i].rank = entries[i].group->count;
  while (section->n_rows < PLATEAU_SUMMARY_MAX_ROWS && (entry = take_next (entries, n)) != NULL)
    add_repeated (section, result, markers, entry);
  if (section->n_rows > 0)
    section->title = _ ("Repeated queries");
}

/* Tells the requests of one action apart by what they answer with: "/issues.json" is other work
 * than "/issues". Their whole paths would make a kind of every record. */
static guint32
find_format (const PlateauProfile *profile, const PlateauMarker *marker)
{
  const PlateauField *format = plateau_marker_find_text (profile, marker, "format");
  const char *path = plateau_marker_get_path (profile, marker);
  const char *end = path + strcspn (path, "?#");
  const char *start = end;
  guint32 hash = 0;

  if (format != NULL)
    return format->text;
  while (start > path && g_ascii_isalpha (start[-1]))
    start--;
  for (const char *p = start; start > path && start[-1] == '.' && p < end; p++)
    hash = hash * 33 + (guchar)*p;
  return hash;
}

/* The requests of @role, as a PlateauMarkerGroup for each group and format. */
static GArray *
group_requests (const PlateauProfile *profile,
                const GArray *markers,
                Entry *entries,
                guint n,
                Role role,
                PlateauBudget *budget)
{
  g_auto (PlateauMap) places = PLATEAU_MAP (budget);
  g_auto (PlateauMap) known = PLATEAU_MAP (budget);
  GArray *kinds = g_array_new (FALSE, FALSE, sizeof (PlateauMarkerGroup));

  map_entries (&places, profile, entries, n, role, role);
  for (guint i = 0; places.len > 0 && i < markers->len && !plateau_budget_is_spent (budget); i++)
    {
      PlateauMarkerGroup fresh = { .longest = g_array_index (markers, guint32, i) };
      const PlateauMarker *marker = &profile->markers[fresh.longest];
      guint32 place = plateau_map_get (&places, PLATEAU_PAIR (marker->name, marker->group));
      PlateauMarkerGroup *kind;

      if (place == PLATEAU_NONE)
        continue;
      entries[place].listed = TRUE;
      place = plateau_map_intern (&known, PLATEAU_PAIR (place, find_format (profile, marker)),
                                  kinds->len);
      if (place == PLATEAU_NONE)
        break;
      if (place == kinds->len)
        g_array_append_val (kinds, fresh);
      kind = &g_array_index (kinds, PlateauMarkerGroup, place);
      kind->count++;
      if (marker->end - marker->start > kind->max)
        {
          kind->max = marker->end - marker->start;
          kind->longest = fresh.longest;
        }
    }
  return kinds;
}

static void
list_slowest (PlateauSummarySection *section,
              const PlateauResult *result,
              const GArray *markers,
              Entry *entries,
              guint n,
              PlateauBudget *budget)
{
  for (Role role = ROLE_REQUEST; role >= ROLE_BARE_REQUEST && section->n_rows == 0; role--)
    {
      g_autoptr (GArray) kinds =
          group_requests (result->profile, markers, entries, n, role, budget);
      g_autofree Entry *ranking = g_new0 (Entry, kinds->len);
      const Entry *entry;

      for (guint i = 0; i < kinds->len; i++)
        {
          const PlateauMarkerGroup *kind = &g_array_index (kinds, PlateauMarkerGroup, i);

          ranking[i] = (Entry){ kind, role, .rank = (double)kind->max };
        }
      while (section->n_rows < PLATEAU_SUMMARY_MAX_ROWS
             && (entry = take_next (ranking, kinds->len)) != NULL)
        add_slowest (section, result, entry);
    }
  if (section->n_rows > 0)
    section->title = _ ("Slowest requests");
}

/* What no other section has. The entries come by their total duration. */
static void
list_inside (PlateauSummarySection *section,
             const PlateauResult *result,
             const Entry *entries,
             guint n)
{
  for (guint i = 0; i < n && section->n_rows < PLATEAU_SUMMARY_MAX_ROWS; i++)
    if (entries[i].role != ROLE_NONE && !entries[i].listed)
      {
        const PlateauMarker *marker = &result->profile->markers[entries[i].group->longest];
        g_autofree char *total = describe_total (result, entries[i].group);
        GString *detail = g_string_new (total);

        if (marker->label != 0 && marker->label != marker->name)
          plateau_summary_append_part (detail,
                                       plateau_profile_string (result->profile, marker->name));
        set_count (
            add_group (section, result->profile, &entries[i], g_string_free (detail, FALSE)));
        section->title = _ ("Markers inside");
      }
}

void
plateau_summarize_markers (PlateauSummarySection *sections,
                           const PlateauResult *result,
                           const GArray *markers,
                           const GArray *groups,
                           PlateauBudget *budget)
{
  const PlateauProfile *profile = result->profile;
  g_autofree Entry *entries = g_new0 (Entry, groups->len);

  for (guint i = 0; i < groups->len; i++)
    {
      entries[i].group = &g_array_index (groups, PlateauMarkerGroup, i);
      entries[i].role = find_role (profile, &profile->markers[entries[i].group->longest]);
    }

  count_repeats (profile, markers, entries, groups->len, budget);
  list_repeated (&sections[PLATEAU_SUMMARY_REPEATED], result, markers, entries, groups->len);
  list_slowest (&sections[PLATEAU_SUMMARY_SLOWEST], result, markers, entries, groups->len, budget);
  if (plateau_summary_get_subject (result) != NULL)
    {
      add_subject (&sections[PLATEAU_SUMMARY_SUBJECT], result);
      list_inside (&sections[PLATEAU_SUMMARY_INSIDE], result, entries, groups->len);
    }
}
