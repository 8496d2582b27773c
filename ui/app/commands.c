#include "app/commands.h"

#include "dialogs/controls.h"

#include <glib/gi18n-lib.h>

static const UiCommand file_commands[] = {
    {"win.new", N_("New Map"), "<Control>n"},
    {"win.open", N_("Open"), "<Control>o"},
    {"win.save", N_("Save"), "<Control>s"},
    {"win.save-as", N_("Save As"), "<Control><Shift>s"},
    {"win.reload", N_("Reload from Disk"), "<Control>r"},
    {"win.export", N_("Export"), "<Control><Shift>e"},
    {"win.export-again", N_("Export Again"), "<Control>e"},
    {"win.close-map", N_("Close Map"), "<Control>w"},
    {"window.close", N_("Quit"), "<Control>q"},
    {"win.find-command", N_("Find a Command"), "<Control><Shift>p"},
    {"win.shortcuts", N_("Keyboard Shortcuts"), "<Control>question F1"},
    {"app.about", N_("About Chamfer"), NULL},
    {0},
};

static const UiCommand tool_commands[] = {
    {"win.tool::brush", N_("Brush"), "b"},
    {"win.tool::eraser", N_("Eraser"), "e"},
    {"win.tool::fill", N_("Fill"), "f"},
    {"win.tool::terrain", N_("Terrain Brush"), "t"},
    {"win.tool::line", N_("Line"), "n"},
    {"win.tool::rectangle", N_("Rectangle"), "p"},
    {"win.tool::ellipse", N_("Ellipse"), "<Shift>p"},
    {"win.tool::probe", N_("Line Probe"), "l"},
    {"win.tool::select", N_("Select a Rectangle"), "r"},
    {"win.tool::wand", N_("Magic Wand"), "w"},
    {"win.tool::same", N_("Select the Same Tile"), "s"},
    {"win.tool::objects", N_("Select Objects"), "o"},
    {"win.tool::place", N_("Place Objects"), "i"},
    {0},
};

static const UiCommand brush_commands[] = {
    {"win.cell::auto", N_("Auto Brush: Walls with Slopes"), "a"},
    {"win.cell::0", N_("Empty Cell"), "0 KP_0"},
    {"win.cell::1", N_("Top-Left Slope"), "1 KP_1"},
    {"win.cell::2", N_("Top-Right Slope"), "2 KP_2"},
    {"win.cell::3", N_("Bottom-Left Slope"), "3 KP_3"},
    {"win.cell::4", N_("Bottom-Right Slope"), "4 KP_4"},
    {"win.cell::5", N_("Solid Cell"), "5 KP_5"},
    {"win.grow-brush(1)", N_("Larger Brush"), "bracketright"},
    {"win.grow-brush(-1)", N_("Smaller Brush"), "bracketleft"},
    {"win.filled", N_("Filled Shapes"), "<Shift>f"},
    {"win.random", N_("Random Tiles"), "d"},
    {"win.mirror-x", N_("Mirror Left and Right"), "m"},
    {"win.mirror-y", N_("Mirror Top and Bottom"), "<Shift>m"},
    {"win.corners::steps", N_("Cut the Corners of Steps"), NULL},
    {"win.corners::all", N_("Cut All Corners"), NULL},
    {"win.snap::cell", N_("Snap Objects to Cells"), NULL},
    {"win.snap::half", N_("Snap Objects to Half Cells"), NULL},
    {"win.snap::quarter", N_("Snap Objects to Quarter Cells"), NULL},
    {"win.snap::pixel", N_("Snap Objects to Pixels"), NULL},
    {0},
};

static const UiCommand edit_commands[] = {
    {"win.undo", N_("Undo"), "<Control>z"},
    {"win.redo", N_("Redo"), "<Control><Shift>z <Control>y"},
    {"win.cut", N_("Cut"), "<Control>x"},
    {"win.copy", N_("Copy"), "<Control>c"},
    {"win.paste", N_("Paste"), "<Control>v"},
    {"win.paste-in-place", N_("Paste in Place"), "<Control><Shift>v"},
    {"win.duplicate", N_("Duplicate"), "<Control>d <Control>j"},
    {"win.delete", N_("Delete"), "Delete BackSpace"},
    {"win.select-all", N_("Select All"), "<Control>a"},
    {"win.select-none", N_("Select Nothing"), "<Control><Shift>a"},
    {"win.select-invert", N_("Invert the Selection"), "<Control>i"},
    {0},
};

static const UiCommand arrange_commands[] = {
    {"win.turn::x", N_("Flip Left to Right"), "x"},
    {"win.turn::y", N_("Flip Top to Bottom"), "y"},
    {"win.turn::right", N_("Rotate Right"), "z"},
    {"win.turn::left", N_("Rotate Left"), "<Shift>z"},
    {"win.nudge((-1,0))", N_("Move the Selection Left"), "<Control>Left"},
    {"win.nudge((1,0))", N_("Move the Selection Right"), "<Control>Right"},
    {"win.nudge((0,-1))", N_("Move the Selection Up"), "<Control>Up"},
    {"win.nudge((0,1))", N_("Move the Selection Down"), "<Control>Down"},
    {"win.autotile", N_("Autotile Slopes"), "<Control>m"},
    {"win.resize", N_("Resize Map"), NULL},
    {"win.crop", N_("Crop to the Selection"), NULL},
    {0},
};

static const UiCommand layer_commands[] = {
    {"win.layer-add::tiles", N_("New Tile Layer"), "<Control><Shift>n"},
    {"win.layer-add::objects", N_("New Object Layer"), NULL},
    {"win.layer-add::image", N_("New Image Layer"), NULL},
    {"win.layer-add::group", N_("New Group"), NULL},
    {"win.layer-duplicate", N_("Duplicate the Layer"), "<Control><Shift>d"},
    {"win.layer-delete", N_("Delete the Layer"), NULL},
    {"win.layer-rename", N_("Rename the Layer"), "F2"},
    {"win.layer-group", N_("Put the Layer in a Group"), NULL},
    {"win.layer-ungroup", N_("Take the Layer out of Its Group"), NULL},
    {"win.layer-raise", N_("Raise the Layer"), "<Control><Shift>Up"},
    {"win.layer-lower", N_("Lower the Layer"), "<Control><Shift>Down"},
    {"win.layer-above", N_("Go to the Layer Above"), "<Control>Page_Up"},
    {"win.layer-below", N_("Go to the Layer Below"), "<Control>Page_Down"},
    {"win.layer-hide", N_("Hide or Show the Layer"), "<Control>h"},
    {"win.layer-solo", N_("Hide or Show the Other Layers"), "<Control><Shift>h"},
    {"win.layer-lock", N_("Lock or Unlock the Layer"), "<Control>l"},
    {"win.layer-use-as-walls", N_("Use the Layer as Collision"), NULL},
    {"win.art-add", N_("Add Built-in Art"), NULL},
    {"win.art-bind", N_("Make the Layer’s Art Follow the Walls"), NULL},
    {"win.art-unbind", N_("Stop the Layer’s Art Following the Walls"), NULL},
    {"win.art-template", N_("Save an Art Template"), NULL},
    {"win.tileset-add", N_("Add a Tileset"), NULL},
    {0},
};

static const UiCommand view_commands[] = {
    {"win.zoom(1)", N_("Zoom In"), "<Control>plus <Control>equal <Control>KP_Add"},
    {"win.zoom(-1)", N_("Zoom Out"), "<Control>minus <Control>KP_Subtract"},
    {"win.zoom(0)", N_("Zoom to 100%"), "<Control>0"},
    {"win.fit", N_("Fit the Map"), "<Control>slash"},
    {"win.find-character", N_("Go to the Character"), "Home"},
    {"win.scroll((-1,0))", N_("Scroll Left"), "<Alt>Left"},
    {"win.scroll((1,0))", N_("Scroll Right"), "<Alt>Right"},
    {"win.scroll((0,-1))", N_("Scroll Up"), "<Alt>Up"},
    {"win.scroll((0,1))", N_("Scroll Down"), "<Alt>Down"},
    {"win.panel::layers", N_("Layers Panel"), "<Control>1"},
    {"win.panel::tiles", N_("Tiles Panel"), "<Control>2"},
    {"win.panel::properties", N_("Properties Panel"), "<Control>3"},
    {"win.panel::problems", N_("Problems Panel"), "<Control>4"},
    {"win.side-pane", N_("Show the Side Pane"), "F9"},
    {"win.style(0)", N_("Follow the System Style"), NULL},
    {"win.style(1)", N_("Light Style"), NULL},
    {"win.style(4)", N_("Dark Style"), NULL},
    {0},
};

static const UiCommand show_commands[] = {
    {"win.grid", N_("Show the Grid"), "<Control>g"},
    {"win.walls", N_("Show Collision over Art"), "c"},
    {"win.objects", N_("Show Objects"), "<Shift>o"},
    {"win.highlight-layer", N_("Highlight the Current Layer"), "h"},
    {"win.minimap", N_("Show the Minimap"), NULL},
    {"win.reach", N_("Shade What Cannot Be Reached"), "u"},
    {"win.character-sight", N_("Show the Character’s Sight"), "v"},
    {"win.pointer-sight", N_("Show Sight from the Pointer"), "<Shift>v"},
    {"win.guard-sight", N_("Show the Guards’ Sight"), NULL},
    {"win.lines", N_("Show Collision Lines"), NULL},
    {"win.examined", N_("Show the Cells That Queries Examine"), NULL},
    {"win.pin-probe", N_("Pin the Probe to the Character"), "<Shift>l"},
    {"win.keep-probe", N_("Keep the Probe in the Map"), "k"},
    {"win.clear-probe", N_("Clear the Probe"), NULL},
    {0},
};

static const UiCommand preview_commands[] = {
    {NULL, N_("Walk"), N_("Arrows")},
    {NULL, N_("Walk, in the Preview"), N_("W A S D")},
    {NULL, N_("Jump, in the Preview"), N_("Space")},
    {NULL, N_("Action Key, in the Preview"), N_("Enter")},
    {"win.switch-focus", N_("Switch Between Canvas and Preview"), "F6"},
    {"win.walk-to-pointer", N_("Walk to the Pointer"), "g"},
    {"win.restart", N_("Restart"), "F5"},
    {"win.paused", N_("Pause"), "F7 Pause"},
    {"win.step", N_("Step One Tick"), "period"},
    {"win.slow", N_("Slow Motion"), "comma"},
    {"win.recording", N_("Record a Walk"), "F8"},
    {"win.replay", N_("Replay the Walk"), "<Shift>F8"},
    {"win.save-walk", N_("Save the Walk as a Script"), NULL},
    {"win.zoom-preview(1)", N_("Zoom the Preview In"), NULL},
    {"win.zoom-preview(-1)", N_("Zoom the Preview Out"), NULL},
    {0},
};

const UiCommandGroup ui_command_groups[] = {
    {N_("General"), file_commands}, {N_("Tools"), tool_commands},
    {N_("Brush"), brush_commands},  {N_("Preview"), preview_commands},
    {N_("Edit"), edit_commands},    {N_("Arrange"), arrange_commands},
    {N_("Layers"), layer_commands}, {N_("View"), view_commands},
    {N_("Show"), show_commands},    {0},
};

static GtkShortcutController *add_controller(GtkWidget *window, GtkPropagationPhase phase)
{
    GtkEventController *controller = gtk_shortcut_controller_new();

    gtk_event_controller_set_propagation_phase(controller, phase);
    gtk_widget_add_controller(window, controller);
    return GTK_SHORTCUT_CONTROLLER(controller);
}

static void add_keys(GtkShortcutController *controller, const UiCommand *command)
{
    g_auto(GStrv) keys = g_strsplit(command->keys, " ", -1);
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;

    g_action_parse_detailed_name(command->action, &name, &target, NULL);
    /* Backwards, since a menu shows the key that was added last. */
    for (guint i = g_strv_length(keys); i-- > 0;) {
        GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i]),
                                                 gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(controller, shortcut);
    }
}

/* A GtkPaned around the focus would take F6 and F8 for itself. */
static gboolean has_function_key(const UiCommand *command)
{
    return g_regex_match_simple("\\bF[0-9]", command->keys, 0, 0);
}

GtkEventController *ui_commands_add_keys(GtkWidget *window)
{
    GtkShortcutController *before_focus = add_controller(window, GTK_PHASE_CAPTURE);
    GtkShortcutController *after_focus = add_controller(window, GTK_PHASE_BUBBLE);

    for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
        for (const UiCommand *command = group->commands; command->label != NULL; command++) {
            if (command->action != NULL && command->keys != NULL)
                add_keys(has_function_key(command) ? before_focus : after_focus, command);
        }
    }
    return GTK_EVENT_CONTROLLER(after_focus);
}

char *ui_command_dup_key(const UiCommand *command)
{
    guint key;
    GdkModifierType modifiers;

    if (command->keys == NULL)
        return NULL;
    if (command->action == NULL)
        return g_strdup(_(command->keys));

    g_autofree char *first = g_strndup(command->keys, strcspn(command->keys, " "));
    return gtk_accelerator_parse(first, &key, &modifiers)
               ? gtk_accelerator_get_label(key, modifiers)
               : NULL;
}

const UiCommand *ui_command_find(const char *action)
{
    for (const UiCommandGroup *group = ui_command_groups; group->title != NULL; group++) {
        for (const UiCommand *command = group->commands; command->label != NULL; command++) {
            if (g_strcmp0(command->action, action) == 0)
                return command;
        }
    }
    return NULL;
}

void ui_command_describe(GtkWidget *control, const char *action)
{
    const UiCommand *command = ui_command_find(action);

    if (command == NULL)
        return;

    g_autofree char *key = ui_command_dup_key(command);
    ui_named(control, _(command->label));
    if (key != NULL) {
        g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(command->label), key);
        gtk_widget_set_tooltip_text(control, tooltip);
    }
}

void ui_commands_describe(GtkWidget *widget)
{
    const gboolean is_button = GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget);
    const char *name = is_button ? gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) : NULL;

    if (name != NULL) {
        g_autofree char *action = g_action_print_detailed_name(
            name, gtk_actionable_get_action_target_value(GTK_ACTIONABLE(widget)));
        ui_command_describe(widget, action);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        ui_commands_describe(child);
}
