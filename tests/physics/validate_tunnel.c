/* The lid-driven cavity and the cylinder in a channel, against their published results. */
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

int main(void)
{
    bool holds = validate_cavity(100, 20, 0.015, 0.005);
    holds &= validate_cavity(1000, 70, 0.02, 0.02);
    holds &= validate_channel();
    return !holds;
}
