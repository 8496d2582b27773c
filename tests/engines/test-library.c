/* The libraries as a game gets them: installed in a prefix, or as a meson subproject. */
#include "support/support.h"

#include <string.h>

static Scratch *scratch;

/* Runs a script in the scratch folder, where the libraries are installed, and returns its output.
 */
static char *shell(const char *script)
{
    g_autofree char *whole =
        g_strconcat("cd \"$1\"; export PKG_CONFIG_PATH=$1/prefix/lib/pkgconfig "
                    "LD_LIBRARY_PATH=$1/prefix/lib; ",
                    script, NULL);
    g_autoptr(Run) run = run_program(NULL, (const char *[]){"bash", "-euo", "pipefail", "-c", whole,
                                                            "bash", scratch->folder, NULL});
    if (run->status != 0)
        g_error("%s\nended with %d:\n%s%s", script, run->status, run->out, run->err);
    return g_steal_pointer(&run->out);
}

static void assert_prints(const char *script, const char *expected)
{
    g_autofree char *output = shell(script);
    g_assert_cmpstr(output, ==, expected);
}

static void install(void)
{
    static bool is_installed;
    if (!is_installed)
        g_free(shell("meson setup build \"$CHAMFER_SOURCE\" -Dparts=tmx -Dbuildtype=plain "
                     "--prefix \"$PWD/prefix\" --libdir lib; meson install -C build"));
    is_installed = true;
}

/* Writes out the first block of this language in the manual. */
static void extract_sample(const char *language, const char *file)
{
    g_autofree char *path = source_path("docs/library.md");
    g_autofree char *manual = read_text(path);
    g_autofree char *fence = g_strdup_printf("```%s\n", language);
    const char *start = strstr(manual, fence);
    g_assert_nonnull(start);
    start += strlen(fence);
    g_autofree char *sample = g_strndup(start, (size_t)(strstr(start, "```") - start));
    g_free(scratch_write(scratch, file, sample));
}

static const char sample_output[] = "blocked at 176, 80\nwalked to 172, 36\n";

static void test_pkg_config(void)
{
    install();
    extract_sample("c", "game.c");
    assert_prints("cc game.c -o shared $(pkg-config --cflags --libs chamfer); ./shared",
                  sample_output);
    assert_prints("cc -static game.c -o static $(pkg-config --static --cflags --libs chamfer);"
                  "./static",
                  sample_output);
}

static void test_static_tmx(void)
{
    install();
    g_free(scratch_write(scratch, "load.c",
                         "#include <chamfer/tmx/file.h>\n"
                         "int main(void) { return chf_map_load(\"absent.tmx\", NULL) != NULL; }"));
    assert_prints("cc load.c -o load $(pkg-config --static --cflags --libs chamfer-tmx |"
                  "  sed -E 's/-l(chamfer[-a-z]*)/-l:lib\\1.a/g'); LD_LIBRARY_PATH= ./load",
                  "");
}

static void test_symbols(void)
{
    install();
    assert_prints("cd prefix/lib; { nm -Dj --defined-only *.so; nm -gj --defined-only *.a; } |"
                  "grep -v ':$\\|^$' | cut -c 1-4 | sort -u",
                  "chf_\n");
    assert_prints("readelf -d prefix/lib/libchamfer.so | grep -o 'Shared library: .*' |"
                  "grep -v libm.so",
                  "Shared library: [libc.so.6]\n");
}

/* With nothing to write to but its arguments, a const query cannot race with another. */
static void test_no_globals(void)
{
    install();
    assert_prints("size -A prefix/lib/libchamfer.a |"
                  "awk '/^.t?(data|bss)/ && !/rel.ro/ { sum += $2 } END { print sum }'",
                  "0\n");
}

static void test_headers_stand_alone_in_cpp(void)
{
    install();
    assert_prints("for header in $(find prefix/include -name '*.h'); do"
                  "  c++ -std=c++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -x c++"
                  "    $(pkg-config --cflags chamfer-tmx) - <<<\"#include \\\"$header\\\"\";"
                  "done",
                  "");
    /* Every exported function is declared, with C linkage. */
    assert_prints(
        "{ find prefix/include -name '*.h' -printf '#include <%P>\\n';"
        "  nm -Dj --defined-only prefix/lib/*.so | grep ^chf_ | sed 's/.*/auto *to_& = \\&&;/';"
        "  echo 'int main() {}'; } >all.cpp;"
        "c++ all.cpp -o all $(pkg-config --cflags --libs chamfer-tmx); ./all",
        "");
}

static void test_subproject_needs_nothing(void)
{
    extract_sample("c", "game/game.c");
    extract_sample("meson", "game/meson.build");
    assert_prints("cd game; mkdir subprojects; ln -s \"$CHAMFER_SOURCE\" subprojects/chamfer;"
                  "unset PKG_CONFIG_PATH LD_LIBRARY_PATH; export PKG_CONFIG_LIBDIR=$PWD;"
                  "meson setup build -Dbuildtype=plain >&2; ninja -C build game >&2; build/game",
                  sample_output);
}

/* Writes a level and a script, and returns the last line that `play` prints for them. */
static char *prepare_walk(void)
{
    static const char objects[] =
        "<objectgroup id='90' name='Cast'>"
        "<object id='91' type='player' x='640' y='480' width='20' height='22'/>"
        "<object id='92' type='block' x='700' y='440' width='64' height='96'/>"
        "</objectgroup></map>";
    static const char script[] = "15 1 0\n14 1 0 jump\n200 1 -1\n300 -0.8 0.35 action\n"
                                 "150 0 1\n70 1 0.1\n9 -1 -1 jump\n";
    g_autofree char *map = scratch_path(scratch, "level.tmx");
    g_autoptr(Run) made = run_cli(NULL, "generate", map, "--size", "40x30", NULL);
    g_assert_cmpint(made->status, ==, 0);
    g_autofree char *bare = read_text(map);
    g_autoptr(GString) text = g_string_new(bare);
    g_assert_cmpuint(g_string_replace(text, "</map>", objects, 1), ==, 1);
    g_free(scratch_write(scratch, "level.tmx", text->str));
    g_free(scratch_write(scratch, "walk.txt", script));

    g_autoptr(Run) played = run_cli(script, "play", map, NULL);
    const char *last = strstr(played->out, "\n758 ");
    g_assert_nonnull(last);
    return g_strdup(last + 1);
}

static void test_sdl_game(void)
{
    if (!have_program_or_skip("sdl2-config"))
        return;
    install();
    g_autofree char *end = prepare_walk();
    assert_prints("cc \"$CHAMFER_SOURCE/core/examples/sdl-game.c\" -o sdl-game"
                  "  $(pkg-config --cflags --libs chamfer-tmx sdl2);"
                  "SDL_VIDEODRIVER=dummy ./sdl-game level.tmx walk.txt",
                  end);
}

static void test_love_game(void)
{
    if (!have_program_or_skip("love") || !have_program_or_skip("xvfb-run"))
        return;
    install();
    g_autofree char *end = prepare_walk();
    assert_prints("XDG_DATA_HOME=$PWD xvfb-run -a timeout 60"
                  "  love \"$CHAMFER_SOURCE/core/examples/love-game\" level.tmx walk.txt",
                  end);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/pkg-config", test_pkg_config);
    g_test_add_func("/library/static-tmx", test_static_tmx);
    g_test_add_func("/library/symbols", test_symbols);
    g_test_add_func("/library/no-globals", test_no_globals);
    g_test_add_func("/library/cpp", test_headers_stand_alone_in_cpp);
    g_test_add_func("/library/subproject", test_subproject_needs_nothing);
    g_test_add_func("/library/sdl-game", test_sdl_game);
    g_test_add_func("/library/love-game", test_love_game);
    scratch = scratch_new();
    const int status = g_test_run();
    scratch_free(scratch);
    return status;
}
