/* CSV grids as people save them. */
#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/csv.h>

/* The cells as digits with a space between rows, or the error. */
static char *read_bytes(const char *text, size_t length, chf_csv_reading reading, GPtrArray *notes)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(chf_map) map = chf_map_from_csv(text, length, "grid.csv", reading, notes, &error);
    if (!map)
        return g_strdup(error->message);
    GString *digits = g_string_new(NULL);
    for (int32_t y = 0; y < map->bounds.rows; y++)
        for (int32_t x = 0; x < map->bounds.columns; x++)
            g_string_append_printf(digits, "%s%u", y && !x ? " " : "",
                                   chf_cells_get(chf_map_collision_layer(map)->cells, x, y));
    return g_string_free(digits, FALSE);
}

static void assert_reads(const char *text, const char *expected)
{
    g_autofree char *result = read_bytes(text, strlen(text), CHF_CSV_GUESS, NULL);
    g_assert_cmpstr(result, ==, expected);
}

static void test_spellings(void)
{
    static const char *const spellings[] = {
        "0,1,2\n3,4,5\n",
        "0,1,2\n3,4,5",
        "0;1;2\r\n3;4;5\r\n",
        "0\t1\t2\r3\t4\t5\r",
        "\uFEFF0,1,2,\n3,4,5\n",
        "\n\n0, 1, 2\n\n3, 4, 5\n,,\n\n",
        "\"0\",\"1\",\"2\"\n\"3\",\"4\",\"5\"\n",
        "0  1 2 \n 3 4 5\n",
        "0.0,1.0,2.0\n3.0,4.0,5.0\n",
        "0,00;1,00;2,00\n3,00;4,00;5,00\n",
        "Level 2,,\n# a remark\n0,1,2\n3,4,5\n",
        "0.000e+00 1.000e+00 2.000e+00\n3.000e+00 4.000e+00 5.000e+00\n",
        "sep=;\n0;1;2\n3;4;5\n",
        ",0,1,2,,\n,3,4,5,,\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_reads(spellings[i], "012 345");

    static const char utf16[] = "\xff\xfe"
                                "2\0\t\0"
                                "5\0\r\0\n\0";
    g_autofree char *result = read_bytes(utf16, sizeof utf16 - 1, CHF_CSV_GUESS, NULL);
    g_assert_cmpstr(result, ==, "25");
}

static void test_only_zero_and_one(void)
{
    static const char ldtk[] = "1,1,1,\n1,0,1";
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *literal = read_bytes(ldtk, strlen(ldtk), CHF_CSV_CELL_TYPES, notes);
    g_assert_cmpstr(literal, ==, "111 101");
    g_assert_cmpuint(notes->len, ==, 0);
    g_autofree char *guessed = read_bytes(ldtk, strlen(ldtk), CHF_CSV_GUESS, notes);
    g_assert_cmpstr(guessed, ==, "555 505");
    g_assert_cmpuint(notes->len, ==, 1);
}

static void test_refusals(void)
{
    assert_reads("", "grid.csv:1: the file holds no grid of numbers");
    assert_reads("0,5\n0,5,5\n", "grid.csv:2: this row has 3 cells, but line 1 has 2");
    assert_reads("0,5,5\n0,,5\n", "grid.csv:2: column 2 has no value; an empty cell is 0");
    assert_reads("0,5,5\n,5,5\n",
                 "grid.csv:2: this row starts in column 2, but line 1 starts in column 1");
    assert_reads("0,5\n#N/A,5\n",
                 "grid.csv:2: \"#N/A\" in column 1 is not a cell type from 0 to 5");
    assert_reads("0,6\n", "grid.csv:1: \"6\" in column 2 is not a cell type from 0 to 5");
    assert_reads("0,x,5\n0,0,5\n", "grid.csv:1: \"x\" in column 2 is not a cell type from 0 to 5");
    assert_reads("0,5\n\n2.5,0\n",
                 "grid.csv:3: \"2.5\" in column 1 is not a cell type from 0 to 5");
    assert_reads("0,5\n50,0\n", "grid.csv:2: \"50\" in column 1 is not a cell type from 0 to 5");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/csv/spellings", test_spellings);
    g_test_add_func("/csv/only-zero-and-one", test_only_zero_and_one);
    g_test_add_func("/csv/refusals", test_refusals);
    return g_test_run();
}
