/* A ModeChoices holds what the user has chosen for one mode: the scene, the view, and parameter
 * values for each scene. A parameter has the value that the user set in the current scene, or else
 * the config file's value, or else the scene's default.
 *
 * loaded_scene is a saved scene that has been opened, and it takes the place of the scene that it
 * was saved from. While it is running (is_running_loaded_scene), the values in loaded_scene_params
 * apply and the config file's do not. */
#include "slosh/sim/puzzles.h"

bool mode_choices_has_loaded_version(const ModeChoices *choices, int scene)
{
    const LoadedScene *loaded = choices->loaded_scene;
    return loaded && loaded->choices.scene == scene &&
           (loaded->built_in_index == NO_PUZZLE || choices->is_running_loaded_scene);
}

/* Makes a saved scene the running one, with the choices that were saved in it. requested_grid is
 * the size of the solver's grid that --grid gave, if any. */
void mode_choices_select_loaded(ModeChoices *choices, const LoadedScene *loaded)
{
    const ModeChoices *saved = &loaded->choices;
    choices->scene = saved->scene;
    choices->view = saved->view;
    choices->artwork = saved->artwork;
    choices->loaded_scene = loaded;
    choices->is_running_loaded_scene = true;
    choices->requested_grid = saved->requested_grid;
    choices->loaded_scene_params = saved->loaded_scene_params;
}

/* Returns a scene's index in scene_params. SCENE_USER_ARTWORK, the scene for the user's artwork, is
 * -1 and takes element 0. */
static int scene_params_index(int scene)
{
    return scene - SCENE_USER_ARTWORK;
}

const ParamValues *mode_choices_scene_params(const ModeChoices *choices, int scene)
{
    return &choices->scene_params[scene_params_index(scene)];
}

ParamValues *mode_choices_current_params(ModeChoices *choices)
{
    return choices->is_running_loaded_scene
               ? &choices->loaded_scene_params
               : &choices->scene_params[scene_params_index(choices->scene)];
}

void mode_choices_set_param(ModeChoices *choices, int param, double value)
{
    mode_choices_current_params(choices)->is_set[param] = true;
    mode_choices_current_params(choices)->values[param] = value;
}

static const double *value_if_set(const ParamValues *params, int param)
{
    return params->is_set[param] ? &params->values[param] : NULL;
}

/* Returns the value that was set in the current scene or in the config file, or else NULL. */
const double *mode_choices_explicit_value(const ModeChoices *choices, int param)
{
    if (choices->is_running_loaded_scene)
        return value_if_set(&choices->loaded_scene_params, param);
    const double *scene_value =
        value_if_set(mode_choices_scene_params(choices, choices->scene), param);
    return scene_value ? scene_value : value_if_set(&choices->config_params, param);
}

double mode_choices_param_value(const ModeChoices *choices, const Mode *mode, int param)
{
    const double *explicit_value = mode_choices_explicit_value(choices, param);
    return explicit_value ? *explicit_value : mode_param_default(mode, choices->scene, param);
}

void mode_choices_reset_param(ModeChoices *choices, const Mode *mode, int param)
{
    mode_choices_current_params(choices)->is_set[param] = false;
    /* If the config file's value would now apply, override it with the default. */
    if (mode_choices_explicit_value(choices, param))
        mode_choices_set_param(choices, param, mode_param_default(mode, choices->scene, param));
}
