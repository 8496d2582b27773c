/* chamfer-cli query: exact questions about a map's walls, a line each. */
#include "cli/cli.h"

#include <chamfer/query.h>
#include <chamfer/reach.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdio.h>

#define MOST_NUMBERS 6

typedef struct {
    const chf_grid *grid;
    gboolean details;
    chf_reach *reach; /* for the last size of box that was asked about */
} Session;

/* Prints one line for the numbers `n`, or fails. */
typedef bool (*Answer)(Session *session, const chf_fixed *n, GError **error);

/* A multiple of 1/256 has at most eight decimals, so this is exact. */
static void print_fixed(chf_fixed value)
{
    const uint32_t size = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    uint32_t decimals = size % CHF_PX * (100000000 / CHF_PX);
    int places = 8;
    for (; places > 0 && decimals % 10 == 0; places--)
        decimals /= 10;
    printf(" %s%u%s%.*u", value < 0 ? "-" : "", size / CHF_PX, places ? "." : "", places, decimals);
}

static bool print_contact(const Session *session, bool hits, const chf_hit *hit)
{
    fputs(hits ? "hit" : "free", stdout);
    if (hits && hit) {
        print_fixed(hit->point.x);
        print_fixed(hit->point.y);
        if (session->details)
            printf(" cell %d %d normal %d %d", hit->cell.column, hit->cell.row, hit->normal.x,
                   hit->normal.y);
    }
    putchar('\n');
    return true;
}

static bool answer_point(Session *session, const chf_fixed *n, GError **error G_GNUC_UNUSED)
{
    return print_contact(session, chf_point_hits(session->grid, (chf_point){n[0], n[1]}, NULL),
                         NULL);
}

static bool answer_box(Session *session, const chf_fixed *n, GError **error G_GNUC_UNUSED)
{
    const chf_box box = {n[0], n[1], n[2], n[3]};
    return print_contact(session, chf_box_hits(session->grid, box, NULL), NULL);
}

static bool answer_line(Session *session, const chf_fixed *n, GError **error G_GNUC_UNUSED)
{
    const chf_point from = {n[0], n[1]}, to = {n[2], n[3]};
    chf_hit hit;
    return print_contact(session, chf_line_hits(session->grid, from, to, &hit, NULL), &hit);
}

static bool answer_sweep(Session *session, const chf_fixed *n, GError **error G_GNUC_UNUSED)
{
    const chf_box box = {n[0], n[1], n[2], n[3]};
    const chf_point motion = {n[4], n[5]};
    chf_hit hit;
    return print_contact(session, chf_sweep_hits(session->grid, box, motion, &hit, NULL), &hit);
}

static bool answer_reach(Session *session, const chf_fixed *n, GError **error)
{
    for (int i = 0; i < MOST_NUMBERS; i++)
        if (n[i] % CHF_PX != 0)
            return cli_refuse(error, _("reach takes whole pixels"));
    const chf_reach_options options = {.width = n[4] / CHF_PX, .height = n[5] / CHF_PX};
    const chf_rect last =
        session->reach ? chf_reach_hitbox(session->reach, (chf_pixel){0, 0}) : (chf_rect){0};
    if (last.width != options.width || last.height != options.height) {
        chf_reach_free(session->reach);
        session->reach = chf_reach_new(session->grid, &options);
    }
    if (!session->reach) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                            _("there is not enough memory"));
        return false;
    }
    const chf_pixel from = {n[0] / CHF_PX, n[1] / CHF_PX}, to = {n[2] / CHF_PX, n[3] / CHF_PX};
    puts(chf_reach_connects(session->reach, from, to) ? "yes" : "no");
    return true;
}

typedef struct {
    const char *name;
    const char *numbers[MOST_NUMBERS + 1]; /* W and H must be above zero */
    Answer answer;
} Question;

static const Question questions[] = {
    {"point", {"X", "Y"}, answer_point},
    {"box", {"X", "Y", "W", "H"}, answer_box},
    {"line", {"X1", "Y1", "X2", "Y2"}, answer_line},
    {"sweep", {"X", "Y", "W", "H", "DX", "DY"}, answer_sweep},
    {"reach", {"X1", "Y1", "X2", "Y2", "W", "H"}, answer_reach},
};

static bool read_fixed(const char *name, const char *word, chf_fixed *value, GError **error)
{
    const double most = INT32_MAX / (double)CHF_PX;
    const bool is_length = *name == 'W' || *name == 'H';
    double px = 0;
    if (!cli_read_number(name, word, is_length ? 1.0 / CHF_PX : -most, most, &px, error))
        return false;
    *value = (chf_fixed)lround(px * CHF_PX);
    return true;
}

static bool ask(Session *session, const Question *question, char **words, size_t count,
                GError **error)
{
    if (count != g_strv_length((char **)question->numbers)) {
        g_autofree char *form = g_strjoinv(" ", (char **)question->numbers);
        return cli_refuse(error,
                          g_dngettext(GETTEXT_PACKAGE, "%s takes %s, but %zu value follows it",
                                      "%s takes %s, but %zu values follow it", count),
                          question->name, form, count);
    }
    chf_fixed numbers[MOST_NUMBERS];
    for (size_t i = 0; i < count; i++)
        if (!read_fixed(question->numbers[i], words[i], &numbers[i], error))
            return false;
    return question->answer(session, numbers, error);
}

static bool take_line(void *context, char **words, size_t count, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        if (g_ascii_strcasecmp(words[0], questions[i].name) == 0)
            return ask(context, &questions[i], words + 1, count - 1, error);

    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", questions[i].name);
    return cli_refuse(error, _("there is no query \"%.40s\"; there are %s"), words[0], names->str);
}

static CliStatus run(CliCall *call, GError **error)
{
    Session session = {0};
    const GOptionEntry options[] = {
        {"details", 0, 0, G_OPTION_ARG_NONE, &session.details,
         N_("Follow a contact with \"cell COLUMN ROW normal X Y\""), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse(call, options, error))
        return CLI_FAILED;
    g_autoptr(CliLevel) level = cli_level_open(call, call->operands[0], true, error);
    if (!level)
        return CLI_FAILED;
    session.grid = level->grid;
    const bool ok = cli_read_lines(take_line, &session, error);
    chf_reach_free(session.reach);
    return ok ? CLI_OK : CLI_FAILED;
}

const CliCommand cli_query = {
    .name = "query",
    .operands = "MAP",
    .summary = N_("Answer questions about the walls from standard input"),
    .details = N_("Each line gets one line in answer:\n"
                  "  point X Y               hit | free\n"
                  "  box X Y W H             hit | free\n"
                  "  line X1 Y1 X2 Y2        hit X Y | free    the first contact\n"
                  "  sweep X Y W H DX DY     hit X Y | free    where the box stops\n"
                  "  reach X1 Y1 X2 Y2 W H   yes | no          whether the box can get there\n"
                  "Numbers are px, rounded to 1/256. A box is given by its top-left corner."),
    .reads_maps = true,
    .run = run,
};
