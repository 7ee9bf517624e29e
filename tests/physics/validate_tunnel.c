/* The lid-driven cavity, the cylinder in a channel and the wing, against their published results.
 */
#include "tunnel_checks.h"

#include <stdio.h>

static bool report_within(const char *check, double measured, double published, double share)
{
    const double margin = fabs(published) * share;
    return rig_report(check, measured, published, published - margin, published + margin);
}

static bool validate_cavity(int re, double seconds, double ghia_limit, double share)
{
    const CavityResult result = tunnel_check_cavity(re, 128, seconds);
    const struct {
        const char *name;
        double measured, published;
    } extremes[] = {{"least u", result.measured.u_min, result.published.u_min},
                    {"greatest v", result.measured.v_max, result.published.v_max},
                    {"least v", result.measured.v_min, result.published.v_min}};
    char check[80];
    (void)snprintf(check, sizeof check, "Ghia cavity, Re %d: largest error on the centre lines",
                   re);
    bool holds = rig_report(check, result.ghia_error, 0, 0, ghia_limit);
    for (int i = 0; i < COUNT(extremes); i++) {
        (void)snprintf(check, sizeof check, "Botella-Peyret cavity, Re %d: %s", re,
                       extremes[i].name);
        holds &= report_within(check, extremes[i].measured, extremes[i].published, share);
    }
    return holds;
}

static bool validate_channel(void)
{
    const ChannelTable table = tunnel_channel_table();
    Sim *sim = rig_open("tunnel channel grid=344x64");
    rig_run(sim, 6);
    const Shedding seen = tunnel_watch(sim, 0.1, 4);
    rig_close(sim);
    bool holds = rig_report("Schaefer-Turek channel: Strouhal number", seen.strouhal,
                            (table.strouhal_lo + table.strouhal_hi) / 2, table.strouhal_lo,
                            table.strouhal_hi);
    holds &=
        report_within("Schaefer-Turek channel: peak drag", seen.peak_drag, table.peak_drag, 0.05);
    return holds;
}

static double wing_lift(int degrees)
{
    Sim *sim = rig_open("tunnel wing angle=%d", degrees);
    rig_run(sim, 3);
    const double lift = tunnel_watch(sim, 1, 1).mean_lift;
    rig_close(sim);
    return lift;
}

/* Thickness and the tunnel's walls raise the slope a little, and the boundary layer lowers it. */
static bool validate_wing(void)
{
    const double slope = (wing_lift(6) - wing_lift(-4)) / (10 * PI / 180);
    return report_within("Thin-aerofoil theory: the wing's lift for each radian", slope, 2 * PI,
                         0.15);
}

int main(void)
{
    bool holds = validate_cavity(100, 20, 0.015, 0.005);
    holds &= validate_cavity(1000, 70, 0.02, 0.02);
    holds &= validate_channel();
    holds &= validate_wing();
    return !holds;
}
