#include "app/application.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>

int main(int argc, char **argv)
{
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is a failed save, not a crash */
    (void)setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, CHAMFER_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    g_autoptr(GApplication) application = ui_application_new();
    return g_application_run(application, argc, argv);
}
